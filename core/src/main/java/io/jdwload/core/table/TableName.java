package io.jdwload.core.table;

/// A table's exact name in one database.
public record TableName(String schema, String name) {
    /// The name as SQL.
    public String quoted() {
        return quote(schema) + "." + quote(name);
    }

    /// Any identifier as SQL.
    public static String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    @Override
    public String toString() {
        return schema + "." + name;
    }
}
