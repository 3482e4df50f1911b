package io.jdwload.core.value;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The order in which a date's year, month and day are written.
public enum DateOrder {
    YMD,
    YDM,
    MDY,
    MYD,
    DMY,
    DYM;

    /// Reads an order, or a pattern such as `DD-mm-YYYY HH:mm`. As in dwloader, only the places of the first `y`, `m`
    /// and `d` matter, in either case.
    public static Optional<DateOrder> of(String pattern) {
        // A time of day may come first, and its minutes are no month.
        String letters = pattern.toUpperCase(Locale.ROOT).replaceAll("H+(?:12|24)?\\W?M+I?|[^YMD]", "");
        String order = letters.chars().distinct().mapToObj(Character::toString).collect(Collectors.joining());
        return Stream.of(values()).filter(each -> each.name().equals(order)).findFirst();
    }

    int placeOfYear() {
        return name().indexOf('Y');
    }

    int placeOfMonth() {
        return name().indexOf('M');
    }

    int placeOfDay() {
        return name().indexOf('D');
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
