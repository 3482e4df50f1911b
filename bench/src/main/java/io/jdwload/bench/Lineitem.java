package io.jdwload.bench;

import java.util.List;
import java.util.stream.Collectors;

/// The SQL for TPC-H's lineitem table.
final class Lineitem {
    static final String TABLE = "lineitem";
    static final String SHARD_KEY = "l_orderkey";

    private static final List<String> KEY = List.of(SHARD_KEY, "l_linenumber");
    private static final List<String> DEFINITIONS = List.of(
            "l_orderkey bigint",
            "l_partkey integer",
            "l_suppkey integer",
            "l_linenumber integer",
            "l_quantity numeric(15, 2)",
            "l_extendedprice numeric(15, 2)",
            "l_discount numeric(15, 2)",
            "l_tax numeric(15, 2)",
            "l_returnflag char(1)",
            "l_linestatus char(1)",
            "l_shipdate date",
            "l_commitdate date",
            "l_receiptdate date",
            "l_shipinstruct char(25)",
            "l_shipmode char(10)",
            "l_comment varchar(44)");

    static final List<String> NAMES = DEFINITIONS.stream()
            .map(definition -> definition.substring(0, definition.indexOf(' ')))
            .toList();
    static final List<String> TYPES = DEFINITIONS.stream()
            .map(definition -> definition.split("[ (]", -1)[1])
            .toList();
    static final int LEADING_NUMBERS = 8;
    static final String COLUMNS = String.join(" NOT NULL, ", DEFINITIONS) + " NOT NULL";
    static final String ADD_PRIMARY_KEY =
            "ALTER TABLE %s ADD PRIMARY KEY (%s)".formatted(TABLE, String.join(", ", KEY));

    private Lineitem() {}

    static String upsertFrom(String source) {
        String assignments = NAMES.stream()
                .filter(column -> !KEY.contains(column))
                .map(column -> column + " = excluded." + column)
                .collect(Collectors.joining(", "));
        return "INSERT INTO %s TABLE %s ON CONFLICT (%s) DO UPDATE SET %s"
                .formatted(TABLE, source, String.join(", ", KEY), assignments);
    }
}
