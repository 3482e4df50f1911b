package io.jdwload.postgres.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.table.TableName;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableTraitsTest extends WritingTest {
    private TableTraits traits() throws SQLException {
        return TableTraits.inspect(connection, new TableName("public", "t"));
    }

    @Test
    void aPartitionSpeaksForItsParent() throws SQLException {
        execute("CREATE TABLE t (id int) PARTITION BY LIST (id)", "CREATE TABLE part PARTITION OF t DEFAULT");
        assertThat(traits())
                .matches(t -> t.isEmpty() && !t.hasIndexes() && t.allowsParallelWriters() && t.allowsCopy());

        execute("INSERT INTO part VALUES (1)", "ALTER TABLE part ADD UNIQUE (id)");
        assertThat(traits()).matches(t -> !t.isEmpty() && t.hasIndexes() && t.allowsParallelWriters());

        execute("ALTER TABLE part ADD FOREIGN KEY (id) REFERENCES part (id)");
        assertThat(traits().allowsParallelWriters()).isFalse();
    }

    @Test
    void aTriggerAllowsOneWriter() throws SQLException {
        execute("CREATE TABLE t (id int)");
        trigger("AFTER INSERT", "RETURN NULL;");

        assertThat(traits().allowsParallelWriters()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            a int, b text, PRIMARY KEY (a, b);                             a b
            a int, b varchar, c int, UNIQUE (a, b), UNIQUE (b, c);         b
            a int PRIMARY KEY, b text, c int UNIQUE;                       ''
            a int, b text;                                                 ''
            a int, b text, c int, UNIQUE (a, b, c);                        ''
            a int, b text COLLATE loose UNIQUE;                            ''
            a int PRIMARY KEY, b text, EXCLUDE USING hash (b WITH =);      ''
            """)
    void anUpsertSplitsOnlyByColumnsThatEveryUniqueIndexHas(String columns, String split) throws SQLException {
        execute(
                "CREATE COLLATION loose (provider = icu, locale = 'und', deterministic = false)",
                "CREATE TABLE t (" + columns + ")");

        assertThat(String.join(" ", traits().upsertSplitColumns(List.of("a", "b"))))
                .isEqualTo(split);
    }
}
