package io.jdwload.postgres.write;

import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/// What the catalog says about how a table, with its partitions, can be written by the current role.
public final class TableTraits {
    /// What a trigger or a rule can react to, with its bit in `pg_trigger.tgtype`.
    enum Event {
        INSERT(4),
        DELETE(8),
        UPDATE(16),
        TRUNCATE(32);

        private final int bit;

        Event(int bit) {
            this.bit = bit;
        }
    }

    /// Each is the column of [#QUERY] with its name.
    enum Trait {
        PLAIN,
        VIEW,
        FOREIGN,
        /// It or one of its partitions is a foreign table.
        REMOTE,
        /// Other tables inherit from it, and are not partitions.
        INHERITED,
        INDEXED,
        SELF_REFERENCING,
        /// Another table has a foreign key to it.
        REFERENCED,
        /// Row security applies to the role.
        ROW_SECURITY,
        /// A trigger on inserts says RAISE INFO, which no setting keeps from the client.
        TALKATIVE,
        /// Logical replication or an event trigger would notice work that the user did not ask for.
        OBSERVED,
        OWNED,
        MAY_SELECT,
        MAY_INSERT,
        MAY_DELETE,
        MAY_TRUNCATE
    }

    private static final String QUERY = SqlText.WITH_TREE + """
            , members AS (SELECT * FROM pg_class WHERE oid = ANY (ARRAY(SELECT oid FROM tree)))
            , triggers AS (SELECT tgtype, tgfoid FROM pg_trigger
                           WHERE tgrelid IN (SELECT oid FROM members) AND NOT tgisinternal AND tgenabled <> 'D')
            , referrers AS (SELECT conrelid IN (SELECT oid FROM members) AS inside FROM pg_constraint
                            WHERE contype = 'f' AND confrelid IN (SELECT oid FROM members))
            SELECT relkind = 'r' AS plain, relkind = 'v' AS view, relkind = 'f' AS foreign,
                   EXISTS (SELECT FROM members WHERE relkind = 'f') AS remote,
                   relkind <> 'p' AND (SELECT count(*) > 1 FROM members) AS inherited,
                   EXISTS (SELECT FROM pg_index WHERE indrelid IN (SELECT oid FROM members)) AS indexed,
                   EXISTS (SELECT FROM referrers WHERE inside) AS self_referencing,
                   EXISTS (SELECT FROM referrers WHERE NOT inside) AS referenced,
                   row_security_active(oid) AS row_security,
                   EXISTS (SELECT FROM triggers JOIN pg_proc p ON p.oid = tgfoid
                           WHERE tgtype & 4 <> 0 AND prosrc ~* 'raise[[:space:]]+info') AS talkative,
                   EXISTS (SELECT FROM pg_publication) OR EXISTS (SELECT FROM pg_event_trigger WHERE evtenabled <> 'D')
                       OR EXISTS (SELECT FROM pg_get_replication_slots() WHERE datoid =
                           (SELECT d.oid FROM pg_database d WHERE datname = current_database())) AS observed,
                   pg_has_role(relowner, 'USAGE') AS owned,
                   has_table_privilege(oid, 'SELECT') AS may_select, has_table_privilege(oid, 'INSERT') AS may_insert,
                   has_table_privilege(oid, 'DELETE') AS may_delete, has_table_privilege(oid, 'TRUNCATE') AS may_truncate,
                   (SELECT bit_or(tgtype) FROM triggers) AS trigger_events,
                   (SELECT bit_or(CASE ev_type WHEN '2' THEN 16 WHEN '3' THEN 4 WHEN '4' THEN 8 END) FROM pg_rewrite
                    WHERE ev_class IN (SELECT oid FROM members) AND ev_enabled <> 'D') AS rule_events,
                   (SELECT sum(pg_relation_size(oid))::bigint FROM members WHERE relkind = 'r')
                       / current_setting('block_size')::int AS pages,
                   ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = target.oid AND attgenerated <> '')
                       || ''::text AS derived_columns,
                   (SELECT sum(greatest(reltuples, 0))::bigint FROM members WHERE relkind = 'r') AS estimated_rows,
                   indexes.*
            FROM target LEFT JOIN (%s) AS indexes ON true
            ORDER BY index_id
            """.formatted(UniqueIndex.QUERY);

    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private final List<UniqueIndex> uniqueIndexes = new ArrayList<>();
    private final int triggerEvents;
    private final int ruleEvents;
    private final long pages;
    private final List<String> derivedColumns;
    private final long estimatedRows;

    /// Reads all the rows, of which there is one for each unique index and at least one.
    private TableTraits(ResultSet row) throws SQLException {
        for (Trait trait : Trait.values()) {
            if (row.getBoolean(trait.name())) {
                traits.add(trait);
            }
        }
        triggerEvents = row.getInt("trigger_events");
        ruleEvents = row.getInt("rule_events");
        pages = row.getLong("pages");
        derivedColumns = Sql.strings(row, "derived_columns");
        estimatedRows = row.getLong("estimated_rows");
        do {
            if (row.getString("index_name") != null) {
                uniqueIndexes.add(UniqueIndex.from(row));
            }
        } while (row.next());
    }

    public static TableTraits inspect(Connection connection, TableName table) throws SQLException {
        return Sql.one(connection, TableTraits::new, QUERY, table.quoted());
    }

    /// Whether several transactions give the same table as one. They can still wait on each other over a unique
    /// key.
    public boolean allowsParallelWriters() {
        return !reactsTo(Event.values()) && !has(Trait.SELF_REFERENCING) && isLocal();
    }

    /// Whether rows can go straight in. COPY refuses views and row security, passes over rules, and would stall on
    /// messages that the driver does not read until it ends.
    public boolean allowsCopy() {
        return !has(Trait.VIEW)
                && !has(Trait.ROW_SECURITY)
                && !has(Trait.TALKATIVE)
                && (ruleEvents & Event.INSERT.bit) == 0;
    }

    /// Whether the table has no pages, and so no rows that any snapshot could see.
    public boolean isEmpty() {
        return isLocal() && pages == 0;
    }

    public boolean hasIndexes() {
        return has(Trait.INDEXED);
    }

    /// The columns of an upsert's key by whose values its rows can be shared out among several transactions, which
    /// then neither wait on each other nor change the result. Empty when the upsert needs a single transaction.
    public List<String> upsertSplitColumns(List<String> keyColumns) {
        if (!allowsParallelWriters() || !guards(keyColumns)) {
            return List.of();
        }
        return keyColumns.stream()
                .filter(column -> uniqueIndexes.stream()
                        .allMatch(index -> index.plainColumns().contains(column)))
                .toList();
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /// Whether a trigger or a rule runs on any of `events`.
    boolean reactsTo(Event... events) {
        return Arrays.stream(events).anyMatch(event -> ((triggerEvents | ruleEvents) & event.bit) != 0);
    }

    /// Whether all its rows are stored here, in it or below it.
    boolean isLocal() {
        return !has(Trait.VIEW) && !has(Trait.REMOTE);
    }

    /// Whether its constraints alone decide what `events` do, so that their outcome can be worked out beforehand.
    boolean isPredictable(Event... events) {
        return isLocal() && !reactsTo(events) && !has(Trait.ROW_SECURITY) && !has(Trait.INHERITED);
    }

    /// Whether it is a single table that can be truncated or lose an index for a while with nothing noticing.
    boolean isPlainAndUnwatched() {
        return has(Trait.PLAIN)
                && !has(Trait.INHERITED)
                && !has(Trait.OBSERVED)
                && !reactsTo(Event.INSERT, Event.TRUNCATE);
    }

    /// Whether a unique index keeps any two rows from agreeing in `columns`.
    boolean guards(List<String> columns) {
        return !has(Trait.INHERITED) && uniqueIndexes.stream().anyMatch(index -> index.guards(columns));
    }

    /// In the order in which the server checks them.
    List<UniqueIndex> uniqueIndexes() {
        return uniqueIndexes;
    }

    /// The columns that the server computes from others, and the empty name that stands for the whole row.
    List<String> derivedColumns() {
        return derivedColumns;
    }

    long pages() {
        return pages;
    }

    long estimatedRows() {
        return estimatedRows;
    }
}
