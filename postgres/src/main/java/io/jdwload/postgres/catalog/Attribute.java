package io.jdwload.postgres.catalog;

import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import io.jdwload.postgres.login.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/// A column as the catalog has it. Its "base" type is what remains once all domains are stripped away.
///
/// @param baseName the base type's bare name, which means the same on every server
/// @param baseSql the base type as SQL for the session that read it, with modifier and collation
/// @param declaredSql likewise the declared type
/// @param domainCheck all the checks of its domains as one condition on `VALUE`, or empty
/// @param defaultSql what fills the column when a row omits it, or empty for NULL
record Attribute(
        String name,
        ColumnType type,
        String baseName,
        String baseSql,
        String declaredSql,
        String domainCheck,
        boolean domainNotNull,
        boolean notNull,
        boolean generated,
        String defaultSql,
        boolean insertable) {

    static Attribute read(ResultSet row) throws SQLException {
        List<String> labels = Sql.strings(row, "enum_labels");
        String baseName = row.getString("base_name");
        Kind kind = row.getBoolean("is_built_in") ? kindOf(baseName) : Kind.OTHER;
        return new Attribute(
                row.getString("attname"),
                new ColumnType(labels.isEmpty() ? kind : Kind.ENUM, row.getInt("modifier"), labels),
                baseName,
                row.getString("base_sql"),
                row.getString("declared_sql"),
                row.getString("domain_check"),
                row.getBoolean("domain_not_null"),
                row.getBoolean("attnotnull"),
                row.getBoolean("is_generated"),
                row.getString("default_sql"),
                row.getBoolean("insertable"));
    }

    /// [Kind]'s constants are named after PostgreSQL's types.
    private static Kind kindOf(String builtInType) {
        for (Kind kind : Kind.values()) {
            if (kind.name().equalsIgnoreCase(builtInType)) {
                return kind;
            }
        }
        return Kind.OTHER;
    }
}
