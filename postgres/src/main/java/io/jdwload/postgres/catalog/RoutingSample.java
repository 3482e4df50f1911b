package io.jdwload.postgres.catalog;

import io.jdwload.core.Failure;
import io.jdwload.core.route.Router;
import io.jdwload.core.route.Routing;
import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.login.SqlFailures;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Compares our routing with the server's partition constraints on generated keys, in one round trip.
///
/// Nothing on a shard checks that a row belongs there, so a wrong route would lose rows silently.
final class RoutingSample {
    private static final int GENERATED_VALUES = 48;
    private static final int MOST_ROWS = 256;
    private static final int FEWEST_COMPARED_ROWS = 8;
    private static final long SEED = 1;

    /// Where the server puts one row of the sample.
    private record Answer(int row, int distribution) {}

    private final Layout layout;
    private final List<KeyColumn> keys;

    /// For each key, its text in each row.
    private final List<@Nullable String[]> texts = new ArrayList<>();

    private final int rowCount;

    private RoutingSample(Layout layout) {
        this.layout = layout;
        this.keys = layout.keyColumns();
        Random random = new Random(SEED);
        List<List<@Nullable String>> pools =
                keys.stream().map(key -> valuesOf(key, random)).toList();
        rowCount = Math.clamp(pools.stream().mapToInt(List::size).sum(), GENERATED_VALUES, MOST_ROWS);
        for (List<@Nullable String> pool : pools) {
            @Nullable String[] column = new String[rowCount];
            for (int row = 0; row < rowCount && !pool.isEmpty(); row++) {
                if (row % pool.size() == 0) {
                    Collections.shuffle(pool, random);
                }
                column[row] = pool.get(row % pool.size());
            }
            texts.add(column);
        }
    }

    static void check(Connection control, Layout layout, Routing routing, List<Column> columns)
            throws SQLException, NeedsControl {
        if (!layout.keyColumns().isEmpty()) {
            new RoutingSample(layout).compare(control, new Router(routing, columns), columns.size());
        }
    }

    private void compare(Connection control, Router router, int columnCount) throws SQLException, NeedsControl {
        List<Answer> answers;
        try {
            answers = Sql.list(control, row -> new Answer(row.getInt(1), row.getInt(2)), query(), texts.toArray());
        } catch (SQLException e) {
            if (!SqlFailures.refusesRow(e)) {
                throw e;
            }
            // A domain's check raised an error for some value, instead of giving false.
            answers = List.of();
        }
        for (Answer answer : answers) {
            int ours = router.distributionOf(binaryRow(answer.row(), columnCount), 0);
            if (ours != answer.distribution()) {
                throw mismatch(answer, ours);
            }
        }
        if (answers.size() < FEWEST_COMPARED_ROWS) {
            throw new NeedsControl("the key's type accepts too few sample values for routing to be checked");
        }
    }

    /// Gives the number and the distribution of each row that the keys' domains accept.
    private String query() {
        StringJoiner names = new StringJoiner(", ");
        StringJoiner typed = new StringJoiner(", ");
        StringJoiner accepted = new StringJoiner(" AND ").setEmptyValue("true");
        for (int key = 0; key < keys.size(); key++) {
            Attribute attribute = keys.get(key).attribute();
            String text = "key" + key;
            names.add(text);
            typed.add("%s::%s AS %s".formatted(text, attribute.declaredSql(), TableName.quote(attribute.name())));
            if (!attribute.domainCheck().isEmpty()) {
                accepted.add("(SELECT (%s) IS NOT FALSE FROM (SELECT %s::%s AS value) candidate)"
                        .formatted(attribute.domainCheck(), text, attribute.baseSql()));
            }
        }
        StringBuilder cases = new StringBuilder();
        for (int leaf = 0; leaf < layout.leaves().size(); leaf++) {
            cases.append(" WHEN ")
                    .append(layout.leaves().get(leaf).constraint())
                    .append(" THEN ")
                    .append(leaf);
        }
        return """
                SELECT place - 1, (SELECT CASE %s ELSE %s END FROM (SELECT %s OFFSET 0) typed)
                FROM unnest(%s) WITH ORDINALITY AS sample (%s, place) WHERE %s""".formatted(
                        cases,
                        Router.NO_PARTITION,
                        typed,
                        String.join(", ", Collections.nCopies(keys.size(), "?::text[]")),
                        names,
                        accepted);
    }

    private byte[] binaryRow(int row, int columnCount) {
        byte[] @Nullable [] fields = new byte[columnCount][];
        for (int key = 0; key < keys.size(); key++) {
            String text = texts.get(key)[row];
            if (text != null) {
                fields[keys.get(key).index()] =
                        keys.get(key).encode(text).orElseThrow().bytes();
            }
        }
        RowBuffer buffer = new RowBuffer(64);
        buffer.beginRow(columnCount);
        for (byte[] field : fields) {
            if (field == null) {
                buffer.putNull();
            } else {
                buffer.putBytes(field, 0, field.length);
            }
        }
        buffer.endRow();
        return buffer.bytes();
    }

    private Failure mismatch(Answer answer, int ours) {
        String key = texts.stream().map(column -> column[answer.row()]).collect(Collectors.joining(", "));
        return Failure.failed("The server puts the key (" + key + ") in " + nameOf(answer.distribution())
                + ", but jdwload would put it in " + nameOf(ours)
                + ". Please report this with the table's definition and the server's version and platform.");
    }

    private String nameOf(int distribution) {
        return distribution == Router.NO_PARTITION
                ? "no partition"
                : layout.leaves().get(distribution).name().toString();
    }

    private static List<@Nullable String> valuesOf(KeyColumn key, Random random) {
        List<@Nullable String> values = new ArrayList<>(key.boundValues());
        for (int count = 0; count < GENERATED_VALUES; count++) {
            String text = generate(key.attribute().type(), random);
            if (key.encode(text).isPresent()) {
                values.add(text);
            }
        }
        if (!key.attribute().domainNotNull()) {
            values.add(null);
        }
        return values;
    }

    /// Sizes vary widely, so that narrow columns accept some of the values too.
    private static String generate(ColumnType type, Random random) {
        long number = random.nextLong() >> random.nextInt(Long.SIZE);
        String date = LocalDate.ofEpochDay(random.nextInt(25_000)).toString();
        String time =
                LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000L) * 1000).toString();
        return switch (type.kind()) {
            case BOOL -> Boolean.toString(random.nextBoolean());
            case INT2, INT4, INT8 -> Long.toString(number);
            case FLOAT4, FLOAT8, NUMERIC -> number + "e-" + random.nextInt(12);
            case TEXT, VARCHAR, BPCHAR ->
                (Long.toString(number, 36) + "é ").repeat(11).substring(0, 1 + random.nextInt(1 << random.nextInt(6)));
            case DATE -> date;
            case TIME -> time;
            case TIMESTAMP, TIMESTAMPTZ -> date + " " + time + "+02";
            case UUID -> new UUID(random.nextLong(), number).toString();
            case BYTEA -> "\\x" + Long.toHexString(number).repeat(2);
            case ENUM -> type.enumLabels().get(random.nextInt(type.enumLabels().size()));
            case JSON, JSONB, OTHER -> throw new IllegalStateException(type.kind() + " is never a routed key");
        };
    }
}
