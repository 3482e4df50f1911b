package io.jdwload.postgres.write;

import io.jdwload.core.Failure;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.ColumnType.Kind;
import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/// A loaded column on its way through staging. Nothing may fail on the way in, because COPY could not say which
/// row it was. So a value that the server may yet refuse arrives in a laxer type, and is converted afterwards.
///
/// @param type the table's type for it as SQL, with its modifier
/// @param baseType likewise, with any domains stripped away
/// @param collation its COLLATE clause, or empty
/// @param equality its type's own equality operator, which need not be on the search path
/// @param castReadsText whether a cast from text is the type's input function and nothing else
/// @param transcoded whether the server's encoding may lack some of the input's characters
record StagedColumn(
        Column column,
        String type,
        String baseType,
        String collation,
        String equality,
        boolean castReadsText,
        boolean transcoded,
        boolean alwaysIdentity) {
    private static final String QUERY = """
            SELECT attname, format_type(atttypid, atttypmod), format_type(base.type, base.modifier),
                   coalesce(' COLLATE ' || nullif(attcollation, 0)::regcollation, ''),
                   coalesce((SELECT concat('OPERATOR(', oprnamespace::regnamespace, '.', oprname, ')')
                             FROM pg_opclass JOIN pg_am am ON am.oid = opcmethod JOIN pg_amop ON amopfamily = opcfamily
                             JOIN pg_operator op ON op.oid = amopopr
                             WHERE amname = 'btree' AND opcdefault AND opcintype = base.type AND amopstrategy = 3
                               AND amoplefttype = base.type AND amoprighttype = base.type), '='),
                   base.modifier < 0 AND NOT EXISTS (
                       SELECT FROM pg_cast WHERE castsource = 'text'::regtype AND casttarget = base.type AND castmethod = 'f'),
                   getdatabaseencoding() <> 'UTF8', attidentity = 'a'
            FROM pg_attribute, LATERAL (
                WITH RECURSIVE layers (type, modifier, depth) AS (
                    SELECT atttypid, atttypmod, 0
                    UNION ALL
                    SELECT typbasetype, typtypmod, depth + 1 FROM layers JOIN pg_type t ON t.oid = type AND typtype = 'd')
                SELECT * FROM layers ORDER BY depth DESC LIMIT 1) AS base
            WHERE attrelid = ?::text::regclass AND attnum > 0 AND attname = ANY (?)
            ORDER BY array_position(?, attname::text)
            """;

    static List<StagedColumn> of(Connection connection, WritePlan plan) throws SQLException {
        List<String> names = plan.columnNames();
        String[] nameArray = names.toArray(String[]::new);
        List<StagedColumn> columns = Sql.list(
                connection,
                row -> new StagedColumn(
                        plan.columns().get(names.indexOf(row.getString(1))),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        row.getBoolean(6),
                        row.getBoolean(7),
                        row.getBoolean(8)),
                QUERY,
                plan.table().quoted(),
                nameArray,
                nameArray);
        if (columns.size() != names.size()) {
            throw Failure.failed(plan.table() + " lost a column during the load. Run the load again.");
        }
        return columns;
    }

    String name() {
        return column.name();
    }

    String quoted() {
        return TableName.quote(name());
    }

    boolean needsConversion() {
        return arrivesAsBytes() || isDomain();
    }

    String definition() {
        return quoted() + " " + type + collation;
    }

    String arrivalDefinition() {
        return quoted() + " " + (arrivesAsBytes() ? "bytea" : baseType + collation);
    }

    /// The value that COPY would have stored, from the column as it arrived in `row`.
    String converted(String row) {
        String value = row + "." + quoted();
        if (!arrivesAsBytes()) {
            return value + "::" + type;
        }
        // The binary form of jsonb is a version byte and then its text.
        String text = "convert_from(%s, 'UTF8')".formatted(kind() == Kind.JSONB ? "substr(" + value + ", 2)" : value);
        if (castReadsText) {
            return text + "::" + type;
        }
        // A cast would cut a value to its modifier where the input function refuses it or reads it differently.
        return "(SELECT v FROM jsonb_to_record(jsonb_build_object('v', %s)) AS parsed (v %s))".formatted(text, type);
    }

    String equal(String leftRow, String rightRow) {
        String value = quoted() + (isDomain() ? "::" + baseType : "");
        return "%s.%s %s %s.%s".formatted(leftRow, value, equality, rightRow, value);
    }

    private boolean arrivesAsBytes() {
        boolean textual = column.type().isText() || kind() == Kind.JSON || kind() == Kind.JSONB;
        return kind() == Kind.OTHER || (transcoded && textual);
    }

    private boolean isDomain() {
        return !type.equals(baseType);
    }

    private Kind kind() {
        return column.type().kind();
    }
}
