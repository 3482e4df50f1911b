package io.jdwload.core.value;

/// How to take a date that does not start with a year of three digits or more.
enum DateOrder {
    MONTH_FIRST,
    DAY_FIRST,
    YEAR_FIRST
}
