package io.jdwload.bench;

import io.jdwload.sandbox.Programs;
import java.util.List;
import java.util.function.BiFunction;

/// A way to load: the program it needs, and the commands, all run at once, that put a dataset into the table.
record Loader(String name, String program, BiFunction<Testbed, Dataset, List<List<String>>> commands) {
    /// A loader with its job: one line of a scenario's results.
    record Contender(Loader loader, Job job) {
        String name() {
            return loader.name + (job.sharded() ? ", two shards" : "");
        }
    }

    Contender on(Job job) {
        return new Contender(this, job);
    }

    Loader named(String other) {
        return new Loader(other, program, commands);
    }

    boolean isInstalled() {
        return Programs.onPath(program).isPresent();
    }
}
