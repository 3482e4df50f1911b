package io.jdwload.bench;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// The table that a dataset goes into, and how COPY is told to read it.
record Shape(String columns, String copyOptions) {
    private static final String PIPES = "DELIMITER '|'";

    static final int WIDE_REPEATS = 25;

    static final Shape LINEITEM = new Shape(Lineitem.COLUMNS, PIPES);
    static final Shape LINEITEM_CSV = new Shape(Lineitem.COLUMNS, "FORMAT csv");
    static final Shape READINGS =
            new Shape("device integer, taken timestamptz, stored timestamp, x float8, y float8, z real", PIPES);

    /// 200 columns.
    static final Shape WIDE = new Shape(
            IntStream.range(0, WIDE_REPEATS)
                    .mapToObj(
                            "a%1$d bigint, b%1$d int, c%1$d int, d%1$d numeric, e%1$d numeric, f%1$d text, g%1$d date, h%1$d text"
                                    ::formatted)
                    .collect(Collectors.joining(", ")),
            PIPES);
}
