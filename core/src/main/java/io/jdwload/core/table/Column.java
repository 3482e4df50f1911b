package io.jdwload.core.table;

/// A column that input can fill.
///
/// @param required whether the server is certain to refuse a NULL here
public record Column(String name, ColumnType type, boolean required) {
    public static Column ofText(String name) {
        return new Column(name, ColumnType.of(ColumnType.Kind.TEXT), false);
    }
}
