package io.jdwload.bench;

import static io.jdwload.bench.Dataset.ALL;
import static io.jdwload.bench.Dataset.CHANGED_MIDDLE;
import static io.jdwload.bench.Dataset.FIRST_HALF;
import static io.jdwload.bench.Dataset.FIRST_THOUSAND;
import static io.jdwload.bench.Dataset.MERGED;
import static io.jdwload.bench.Dataset.WITH_DUPLICATE_KEYS;
import static io.jdwload.bench.Dataset.WITH_UNCONVERTIBLE;
import static io.jdwload.bench.Job.PLAIN;
import static io.jdwload.bench.Loaders.COPY_THROUGH_CONTROL;
import static io.jdwload.bench.Loaders.PSQL_COPY;
import static io.jdwload.bench.Loaders.PSQL_UPSERT;
import static io.jdwload.bench.Loaders.ROUTED_COPY;
import static io.jdwload.bench.Loaders.SPLIT_COPY;
import static io.jdwload.bench.Loaders.jdwload;
import static io.jdwload.bench.Loaders.jdwloadWithWorkers;

import io.jdwload.bench.Loader.Contender;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/// One comparison. The first contender is ours, and the others are measured against it.
record Scenario(String name, String description, List<Contender> contenders) {
    private static final String FASTAPPEND = "-M fastappend -b 2000000";
    private static final String ANY_REJECTS = " -rv 1000000000";
    private static final Job KEYED = PLAIN.withPrimaryKey();
    private static final Job SMALL = PLAIN.loading(FIRST_THOUSAND, FIRST_THOUSAND);
    private static final Job UPSERT = KEYED.holding(FIRST_HALF).loading(CHANGED_MIDDLE, MERGED);

    static final List<Scenario> ALL_SCENARIOS = List.of(
            of("plain", "fastappend into a plain table", jdwload(FASTAPPEND).on(PLAIN))
                    .against(PLAIN, SPLIT_COPY, PSQL_COPY)
                    .againstPeers(PLAIN),
            of(
                            "sharded",
                            "fastappend into two shards",
                            jdwloadWithWorkers(FASTAPPEND).on(PLAIN.onShards()))
                    .against(PLAIN, PSQL_COPY)
                    .against(PLAIN.onShards(), ROUTED_COPY, COPY_THROUGH_CONTROL),
            of(
                            "keyed",
                            "fastappend into a table with a primary key",
                            jdwload(FASTAPPEND).on(KEYED))
                    .against(KEYED, SPLIT_COPY, PSQL_COPY)
                    .againstPeers(KEYED),
            of(
                            "append",
                            "all or nothing, the default mode",
                            jdwload("-M append").on(PLAIN))
                    .against(PLAIN, SPLIT_COPY, PSQL_COPY),
            of(
                            "small",
                            "1,000 rows, which is mostly start-up",
                            jdwload("-M append").on(SMALL))
                    .against(SMALL, PSQL_COPY),
            of(
                            "upsert",
                            "half the rows into half, half of them changing a row",
                            jdwload("-M upsert").on(UPSERT))
                    .against(UPSERT, PSQL_UPSERT),
            of(
                            "reload",
                            "with a primary key; COPY gets an empty table",
                            jdwload("-M reload").on(KEYED.holding(FIRST_THOUSAND)))
                    .against(KEYED, SPLIT_COPY),
            of(
                            "reload-sharded",
                            "the same into two shards",
                            jdwloadWithWorkers("-M reload").on(KEYED.onShards().holding(FIRST_THOUSAND)))
                    .against(KEYED, SPLIT_COPY, PSQL_COPY)
                    .against(KEYED.onShards(), ROUTED_COPY, SPLIT_COPY.named("split COPY through the control server")),
            withRejects("bad-values", "1% more rows that do not convert", FASTAPPEND, PLAIN, WITH_UNCONVERTIBLE),
            withRejects(
                    "duplicate-keys",
                    "append, with 1% more rows that repeat a key",
                    "-M append",
                    KEYED,
                    WITH_DUPLICATE_KEYS),
            ofText("quoted", "CSV with every field in quotes", Dataset.QUOTED),
            ofText("multi-line", "CSV with line breaks in its text", Dataset.MULTI_LINE),
            ofText("non-ascii", "text with characters of two and three bytes", Dataset.NON_ASCII),
            ofText("wide", "200 columns", Dataset.WIDE),
            ofText("readings", "timestamps and floats", Dataset.READINGS),
            ofPackaged("fixed-width", Dataset.TRIMMED, Packaging::fixedWidth),
            ofPackaged("gzip", ALL, Packaging::gzip),
            ofPackaged("utf-16", ALL, Packaging::utf16),
            ofPackaged("jsonl", ALL, Packaging::jsonLines),
            ofPackaged("xml", ALL, Packaging::xml),
            ofPackaged("parquet", ALL, Packaging::parquet),
            of(
                            "small-files",
                            "1,000 files",
                            jdwload(FASTAPPEND, Packaging::smallFiles).on(PLAIN))
                    .against(PLAIN, jdwload(FASTAPPEND).named("jdwload, one file")));

    private static Scenario ofText(String name, String description, Dataset rows) {
        Job job = PLAIN.loading(rows, rows);
        return of(name, description, jdwload(FASTAPPEND).on(job)).against(job, SPLIT_COPY);
    }

    private static Scenario ofPackaged(String name, Dataset rows, Function<DataFiles, List<String>> packaging) {
        Job job = PLAIN.loading(rows, rows);
        return of(
                        name,
                        "COPY gets the same rows as plain text",
                        jdwload(FASTAPPEND, packaging).on(job))
                .against(job, SPLIT_COPY);
    }

    private static Scenario of(String name, String description, Contender ours) {
        return new Scenario(name, description, List.of(ours));
    }

    private static Scenario withRejects(String name, String description, String flags, Job clean, Dataset dirty) {
        Loader loader = jdwload(flags + ANY_REJECTS);
        return of(name, description, loader.on(clean.loading(dirty, ALL)))
                .against(clean, loader.named("jdwload, clean file"));
    }

    private Scenario against(Job job, Loader... loaders) {
        Stream<Contender> more = Stream.of(loaders).map(loader -> loader.on(job));
        return new Scenario(
                name, description, Stream.concat(contenders.stream(), more).toList());
    }

    private Scenario againstPeers(Job job) {
        return against(job, Loaders.PEERS.stream().filter(Loader::isInstalled).toArray(Loader[]::new));
    }
}
