package io.jdwload.core.value;

import io.jdwload.core.table.ColumnType;

/// Unpacks the limits that PostgreSQL keeps in a type modifier.
final class Modifiers {
    /// For historical reasons, the modifiers of `numeric` and the character types count a value's header.
    private static final int HEADER_BYTES = 4;

    private static final int SCALE_BITS = 11;

    private Modifiers() {}

    static boolean isPresent(ColumnType type) {
        return type.modifier() != ColumnType.NO_MODIFIER;
    }

    /// The `n` of `varchar(n)` and `char(n)`.
    static int characters(ColumnType type) {
        return type.modifier() - HEADER_BYTES;
    }

    /// The `p` of `numeric(p, s)`.
    static int precision(ColumnType type) {
        return (type.modifier() - HEADER_BYTES) >>> Short.SIZE;
    }

    /// The `s` of `numeric(p, s)`, which may be negative.
    static int scale(ColumnType type) {
        return (type.modifier() - HEADER_BYTES) << (Integer.SIZE - SCALE_BITS) >> (Integer.SIZE - SCALE_BITS);
    }
}
