/// What every part of a load shares: its mode, its counts, its failures and its servers' addresses.
@NullMarked
package io.jdwload.core;

import org.jspecify.annotations.NullMarked;
