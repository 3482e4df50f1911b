package io.jdwload.postgres.catalog;

import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.core.Objections;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.Distribution;
import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Logins;
import java.util.List;
import java.util.regex.Pattern;

/// Where one leaf's rows are stored: a table on a shard, or the leaf itself.
record Destination(Partition leaf, Login login, TableName table) {
    /// Defaults that mean the same on every server: literals, the time, and a random UUID.
    private static final Pattern PORTABLE_DEFAULT =
            Pattern.compile("|-?[\\d.]+|true|false|'(?:[^']++|'')*+'::[\\w .\"\\[\\]]+|gen_random_uuid\\(\\)");

    private static final List<String> CURRENT_TIME =
            List.of("now()", "CURRENT_TIMESTAMP", "clock_timestamp()", "statement_timestamp()");

    static Destination of(Partition leaf, Logins logins) throws NeedsControl {
        ForeignTable foreign = leaf.foreign();
        return foreign == null
                ? new Destination(leaf, logins.control(), leaf.name())
                : new Destination(leaf, foreign.login(logins), foreign.remote());
    }

    boolean isLocal() {
        return leaf.foreign() == null;
    }

    /// Whether our login is the very one that the control server would use, so that it could do no better.
    boolean usesMapping() {
        ForeignTable foreign = leaf.foreign();
        return foreign != null && foreign.server().credentials().containsKey("password");
    }

    String columnName(String controlName) {
        ForeignTable foreign = leaf.foreign();
        return foreign == null ? controlName : foreign.remoteColumns().getOrDefault(controlName, controlName);
    }

    Distribution distribution(List<String> loadedNames) {
        return new Distribution(
                login, table, loadedNames.stream().map(this::columnName).toList());
    }

    /// Checks that COPY into `stored` gives the rows that inserting into `target` would.
    void checkMatches(Relation target, Relation stored, List<String> loadedNames, Objections objections)
            throws NeedsControl {
        if (!stored.isTable() || stored.reachesForeignTable()) {
            throw new NeedsControl(this + (stored.isTable() ? " leads to another foreign table" : " is not a table"));
        }
        // COPY ignores rules and refuses row security, whereas postgres_fdw sends INSERT.
        if (stored.hasRowSecurity() || stored.hasRules()) {
            throw new NeedsControl(this + (stored.hasRules() ? " has rules" : " has row security"));
        }
        for (Attribute ours : target.attributes()) {
            if (ours.generated()) {
                continue;
            }
            Attribute theirs = stored.attribute(columnName(ours.name()))
                    .orElseThrow(() -> new NeedsControl(this + " has no column " + columnName(ours.name())));
            if (!sameType(ours, theirs)) {
                throw new NeedsControl("the column " + ours.name() + " has another type in " + this);
            }
            if (!loadedNames.contains(ours.name())) {
                checkDefault(ours, theirs);
            } else if (theirs.generated()) {
                throw new NeedsControl("the column " + ours.name() + " is generated in " + this);
            } else if (!stored.reachable() || !theirs.insertable()) {
                objections.raise(missingGrant(stored));
            }
        }
    }

    /// Through the control server an omitted column gets the target's default, and written directly the stored table's.
    private void checkDefault(Attribute ours, Attribute theirs) throws NeedsControl {
        String sql = ours.defaultSql();
        boolean portable = PORTABLE_DEFAULT.matcher(sql).matches()
                || (ours.type().kind() == ColumnType.Kind.TIMESTAMPTZ && CURRENT_TIME.contains(sql));
        if (!portable || !sql.equals(theirs.defaultSql())) {
            throw new NeedsControl("the omitted column " + ours.name() + " would get another default in " + this);
        }
    }

    private Failure missingGrant(Relation stored) throws NeedsControl {
        if (usesMapping()) {
            return Catalog.missingGrant(stored, login.user(), place());
        }
        throw new NeedsControl("the role " + login.user() + " may not insert into " + this);
    }

    /// The control server enforces its domains' rules, so the stored column must have them too.
    private static boolean sameType(Attribute ours, Attribute theirs) {
        return ours.type().equals(theirs.type())
                && ours.baseName().equals(theirs.baseName())
                && (ours.domainCheck().isEmpty() || ours.domainCheck().equals(theirs.domainCheck()))
                && (!ours.domainNotNull() || theirs.domainNotNull());
    }

    private String place() {
        return " on " + login.address() + "/" + login.database();
    }

    @Override
    public String toString() {
        return table + place();
    }
}
