package io.jdwload.core.table;

import java.util.List;

/// A column's type, with any domains stripped away.
///
/// @param modifier PostgreSQL's `atttypmod`, or [#NO_MODIFIER]
/// @param enumLabels the labels of an [Kind#ENUM], in their sort order; otherwise empty
public record ColumnType(Kind kind, int modifier, List<String> enumLabels) {
    public static final int NO_MODIFIER = -1;

    public enum Kind {
        BOOL,
        INT2,
        INT4,
        INT8,
        FLOAT4,
        FLOAT8,
        NUMERIC,
        TEXT,
        VARCHAR,
        BPCHAR,
        DATE,
        TIME,
        TIMESTAMP,
        TIMESTAMPTZ,
        UUID,
        BYTEA,
        JSON,
        JSONB,
        ENUM,
        /// A type with no encoder. Its values travel as text, and its table loads through text COPY.
        OTHER
    }

    public ColumnType {
        enumLabels = List.copyOf(enumLabels);
    }

    public static ColumnType of(Kind kind) {
        return new ColumnType(kind, NO_MODIFIER, List.of());
    }

    public boolean isNumber() {
        return switch (kind) {
            case INT2, INT4, INT8, FLOAT4, FLOAT8, NUMERIC -> true;
            default -> false;
        };
    }

    /// Whether an empty field is a value of this type rather than NULL.
    public boolean isText() {
        return kind == Kind.TEXT || kind == Kind.VARCHAR || kind == Kind.BPCHAR;
    }
}
