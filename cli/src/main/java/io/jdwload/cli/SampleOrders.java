package io.jdwload.cli;

import io.jdwload.sandbox.Sandbox;
import io.jdwload.sandbox.SandboxException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/// A sharded table to try things on, and a file of made-up orders for it with a few bad rows.
record SampleOrders(Path file) {
    static final String TABLE = "orders";
    static final int GOOD_ROWS = 100_000;

    private static final String COLUMNS = """
            id bigint NOT NULL, customer text NOT NULL, quantity integer NOT NULL, price numeric(10, 2) NOT NULL,
            ordered_on date NOT NULL, paid boolean, updated_at timestamptz, note varchar(40)""";
    private static final String HEADER = "id,customer,quantity,price,ordered_on,paid,updated_at,note";
    private static final List<String> CUSTOMERS = List.of("Ada", "Grace", "Émilie", "\"Hopper, Inc.\"", "Edsger");
    private static final List<String> NOTES = List.of("", "gift", "leave at the door", "\"ring twice,\nthen wait\"");
    private static final Map<Integer, String> BAD_ROW_AFTER = Map.of(
            1_000, "900001,Ada,three,19.90,2025-03-01,true,2025-03-01 09:30:00+00,",
            40_000, "900002,Grace,1,5.00,2025-02-30,false,2025-03-01 09:30:00+00,",
            75_000, "900003,Edsger,2");

    static final int BAD_ROWS = BAD_ROW_AFTER.size();

    static SampleOrders createIn(Sandbox sandbox) {
        sandbox.createHashTable(TABLE, COLUMNS, "id");
        Path file = sandbox.files().resolve(TABLE + ".csv");
        var random = new SplittableRandom(1);
        try (BufferedWriter writer = Files.newBufferedWriter(file)) {
            writer.write(HEADER + "\n");
            for (int id = 1; id <= GOOD_ROWS; id++) {
                writer.write(order(id, random) + "\n");
                if (BAD_ROW_AFTER.containsKey(id)) {
                    writer.write(BAD_ROW_AFTER.get(id) + "\n");
                }
            }
        } catch (IOException e) {
            throw SandboxException.cannot("write " + file, e);
        }
        return new SampleOrders(file);
    }

    /// The flags that load `input`, which is [#file] as the command's working directory sees it.
    static List<String> loadFlags(Path input) {
        return List.of(
                "-M",
                "fastappend",
                "-b",
                "2000000",
                "-i",
                input.toString(),
                "-T",
                TABLE,
                "-rv",
                String.valueOf(BAD_ROWS));
    }

    private static String order(int id, SplittableRandom random) {
        LocalDate day = LocalDate.ofYearDay(2025, random.nextInt(1, 366));
        return String.join(
                ",",
                String.valueOf(id),
                CUSTOMERS.get(random.nextInt(CUSTOMERS.size())),
                String.valueOf(random.nextInt(1, 20)),
                random.nextInt(500) + "." + random.nextInt(10, 100),
                day.toString(),
                String.valueOf(random.nextBoolean()),
                day + " " + random.nextInt(10, 24) + ":30:00+00",
                NOTES.get(random.nextInt(NOTES.size())));
    }
}
