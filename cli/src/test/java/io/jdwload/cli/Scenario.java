package io.jdwload.cli;

import io.jdwload.cli.Warehouse.Kind;
import io.jdwload.coordinator.plan.Mode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// A load to be disturbed: its table, flags and input, and what it must come to.
///
/// @param independent whether it has `-m`
/// @param keyed whether the table has a primary key
/// @param firstRefusal the line from which on the input holds rows that only the server can refuse
/// @param workers how many worker processes it uses
record Scenario(
        Kind kind, Mode mode, boolean independent, boolean keyed, int connections, int firstRefusal, int workers) {
    static final int LINES = 6_000;
    static final int NO_REFUSALS = Integer.MAX_VALUE;

    /// Each lane of a fastappend commits at least this often.
    static final int LEAST_BATCHES = 6;

    /// Marks the rows that are in the table beforehand.
    static final String OLD = "old";

    private static final String REFUSED = "refused";

    /// @param before the table's rows as sorted `id,v`, and likewise `after`
    /// @param rejects the lines that belong in the reject file
    record Expected(String input, List<String> before, List<String> after, List<String> rejects) {}

    /// An in-process load with both kinds of reject. Only an upsert's table has a key.
    static Scenario of(Kind kind, Mode mode) {
        return new Scenario(kind, mode, false, mode == Mode.UPSERT, 1, 0, 0);
    }

    Scenario withWorkers(int count) {
        return new Scenario(kind, mode, independent, keyed, connections, firstRefusal, count);
    }

    Scenario withoutRefusals() {
        return new Scenario(kind, mode, independent, keyed, connections, NO_REFUSALS, workers);
    }

    int distributions() {
        return kind == Kind.SHARDED ? 2 : 1;
    }

    int lanes() {
        return distributions() * (mode == Mode.RELOAD ? 1 : connections);
    }

    boolean isAtomic() {
        return !independent && mode != Mode.FASTAPPEND;
    }

    boolean isTwoPhase() {
        return isAtomic() && lanes() > 1;
    }

    boolean hasRefusals() {
        return firstRefusal < LINES;
    }

    /// Chunks are small so that there are enough of them for a checkpoint. A rerun cuts them elsewhere.
    List<String> flags(boolean rerun) {
        return List.of("-M %s -rv %d -b %d --chunk-bytes %d --connections %d%s%s"
                .formatted(
                        mode,
                        LINES,
                        LINES / distributions() / (rerun ? 2 : LEAST_BATCHES + 2),
                        rerun ? 3_333 : 400,
                        connections,
                        independent ? " -m" : "",
                        mode == Mode.UPSERT ? " -K id" : "")
                .split(" "));
    }

    /// Creates the table with its old rows.
    void createIn(Warehouse warehouse) {
        warehouse.table(
                "id int, v text",
                "id",
                "ALTER TABLE t ADD CHECK (v <> '" + REFUSED + "')" + (keyed ? ", ADD PRIMARY KEY (id)" : ""));
        warehouse.control().execute("INSERT INTO t SELECT unnest(ARRAY%s), '%s'".formatted(oldIds(), OLD));
    }

    /// Plays the load one line at a time.
    Expected expected() {
        List<String> before =
                oldIds().stream().map(id -> id + "," + OLD).sorted().toList();
        Map<String, String> rowByKey = new HashMap<>();
        if (mode != Mode.RELOAD) {
            before.forEach(row -> rowByKey.put(keyOf(row), row));
        }
        List<String> lines =
                IntStream.rangeClosed(1, LINES).mapToObj(this::line).toList();
        List<String> rejects = new ArrayList<>();
        for (String line : lines) {
            boolean duplicate = mode != Mode.UPSERT && rowByKey.containsKey(keyOf(line));
            if (line.startsWith("x") || line.endsWith(REFUSED) || duplicate) {
                rejects.add(line);
            } else {
                rowByKey.put(keyOf(line), line);
            }
        }
        return new Expected(
                String.join("\n", lines) + "\n",
                before,
                rowByKey.values().stream().sorted().toList(),
                rejects);
    }

    private String line(int number) {
        if (number % 97 == 0) {
            return "x" + number + ",unconvertible";
        }
        if (number >= firstRefusal && number % 211 == 0) {
            return number + "," + REFUSED;
        }
        boolean repeatsKey = number >= firstRefusal && number % 307 == 0;
        return (repeatsKey ? number / 2 : number) + ",line " + number;
    }

    /// The last is also in the input, unless that would be refused in a scenario without refusals.
    private List<Integer> oldIds() {
        return List.of(-1, -2, -3, -4, -5, -6, hasRefusals() || mode == Mode.UPSERT ? LINES : -7);
    }

    /// Rows are distinct, so without a key none meets another.
    private String keyOf(String row) {
        return keyed || mode == Mode.UPSERT ? row.substring(0, row.indexOf(',')) : row;
    }
}
