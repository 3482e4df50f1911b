package io.jdwload.postgres.write;

import io.jdwload.core.reject.RejectCode;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.write.TableTraits.Trait;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/// Puts staged rows to the server one at a time, in input order, and records a verdict on each that it refuses.
///
/// The loop runs in the server. A long run of rows shares one subtransaction: when a row fails, the rows before it
/// are done again as a shorter run, so a refusal costs one kept subtransaction rather than one for every row.
record RowByRow(Staging staging, WritePlan plan) {
    /// Refuses the rows in which one of `columns` cannot be converted.
    void probe(List<StagedColumn> columns) throws SQLException {
        String step = columns.stream()
                .map(column -> "probed_column := %s; PERFORM %s;"
                        .formatted(SqlText.literal(column.name()), column.converted("s")))
                .collect(Collectors.joining("\n"));
        run("SELECT * FROM " + staging.table(), "", step, RowErrors.TEXT_AT_FAULT);
        staging.removeJudged();
    }

    /// Leaves in staging the rows that went in, and returns their number.
    ///
    /// @param rows a query for the staged rows
    /// @param step PL/pgSQL that writes row `s`, and may use the boolean variable `changed`
    /// @param mayWait the condition on `rows` under which one may wait for a later row that it refers to
    long load(String rows, String step, String mayWait, TableTraits traits) throws SQLException {
        run(rows, "", step, RowErrors.ROW_AT_FAULT);
        if (traits.has(Trait.SELF_REFERENCING)) {
            retryOrphans(rows, step, mayWait);
        }
        staging.removeJudged();
        return staging.count();
    }

    /// A step that adds the row, unless a trigger drops it.
    String insertion() {
        return "INSERT INTO %s OVERRIDING SYSTEM VALUE VALUES (%s); IF NOT FOUND THEN %s END IF;"
                .formatted(plan.destination(), SqlText.each(plan.columnNames(), "s.%s"), filtering());
    }

    /// A step that counts the row as filtered.
    String filtering() {
        return staging.verdicts().onRow("NULL");
    }

    /// One statement lets a row refer to a later one, so this must too.
    private void retryOrphans(String rows, String step, String mayWait) throws SQLException {
        Verdicts verdicts = staging.verdicts();
        String orphans = "FROM (%s) AS staged WHERE %s AND %s IN (%s)"
                .formatted(rows, mayWait, Staging.POSITION, verdicts.positions(RejectCode.FOREIGN_KEY_VIOLATION));
        String forget = "DELETE FROM %1$s WHERE %2$s IN (SELECT %2$s %3$s);"
                .formatted(verdicts.table(), Staging.POSITION, orphans);
        long before = Long.MAX_VALUE;
        long waiting;
        while ((waiting = verdicts.count(RejectCode.FOREIGN_KEY_VIOLATION)) > 0 && waiting < before) {
            before = waiting;
            run("SELECT * " + orphans, forget, step, RowErrors.ROW_AT_FAULT);
        }
    }

    /// Without refusals, the runs fit in the 64 subtransactions that a backend can advertise to the others.
    ///
    /// @param preparation PL/pgSQL to run once `rows` have been read
    private void run(String rows, String preparation, String step, String rowAtFault) throws SQLException {
        String loop = """
            #variable_conflict use_variable
            DECLARE
                pending SCROLL CURSOR FOR SELECT * FROM (%1$s OFFSET 0) AS staged ORDER BY staged.%2$s;
                total bigint; longest_run bigint; run bigint; taken bigint;
                done bigint := 0; failed_before bigint := -1;
                changed boolean; probed_column text; error_column text; error_constraint text; error_table text;
            BEGIN
                OPEN pending;
                MOVE FORWARD ALL IN pending;
                GET DIAGNOSTICS total = ROW_COUNT;
                %3$s
                longest_run := greatest(256, total / 32);
                run := longest_run;
                WHILE done < total LOOP
                    MOVE ABSOLUTE done IN pending;
                    taken := 0;
                        DECLARE
                            s record;
                        BEGIN
                        WHILE taken < least(run, total - done) LOOP
                            FETCH pending INTO s;
                            %4$s
                            taken := taken + 1;
                        END LOOP;
                        done := done + taken;
                        run := longest_run;
                    EXCEPTION WHEN OTHERS OR assert_failure THEN
                        IF NOT (%5$s) THEN
                            RAISE;
                        ELSIF taken > 0 OR failed_before <> done THEN
                            -- Only a second failure counts, because the first may have been a race with another writer.
                            failed_before := done + taken;
                            run := greatest(taken, 1);
                        ELSE
                            GET STACKED DIAGNOSTICS
                                error_column = COLUMN_NAME, error_constraint = CONSTRAINT_NAME, error_table = TABLE_NAME;
                            %6$s
                            done := done + 1;
                            run := longest_run;
                        END IF;
                    END;
                END LOOP;
                CLOSE pending;
            END""".formatted(
                        rows,
                        Staging.POSITION,
                        preparation,
                        step,
                        rowAtFault,
                        staging.verdicts().onRow(reason()));
        Sql.execute(staging.connection(), "DO " + SqlText.literal(loop));
    }

    /// A [Reason], from the error being handled. A row that fits no partition fails a check that has no name.
    private String reason() {
        return """
            ARRAY[CASE WHEN SQLSTATE = '23502' THEN 'NULL_NOT_ALLOWED'
                       WHEN SQLSTATE = '23503' THEN 'FOREIGN_KEY_VIOLATION'
                       WHEN SQLSTATE = '23505' THEN 'DUPLICATE_KEY'
                       WHEN SQLSTATE = '23514' AND error_constraint = '' AND error_table <> '' THEN 'NO_PARTITION'
                       WHEN SQLSTATE IN ('23514', '44000') THEN 'CHECK_VIOLATION'
                       WHEN SQLSTATE = '22001' THEN 'VALUE_TOO_LONG'
                       WHEN SQLSTATE IN ('22003', '22008') THEN 'VALUE_OUT_OF_RANGE'
                       WHEN probed_column IS NOT NULL THEN 'INVALID_VALUE'
                       ELSE 'REFUSED_BY_SERVER' END,
                  coalesce(probed_column, nullif(error_column, ''), (
                      SELECT attname::text FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND conkey = ARRAY[attnum]
                      WHERE conrelid = %s::regclass AND conname = error_constraint::name), ''),
                  left(translate(SQLERRM, E'\\r\\n', '  '), 1000)]""".formatted(SqlText.literal(plan.table().quoted()));
    }
}
