package io.jdwload.bench;

/// One load to be done: the table, what it holds beforehand, the input, and what it must hold afterwards.
record Job(boolean sharded, boolean primaryKey, Dataset before, Dataset input, Dataset after) {
    static final Job PLAIN = new Job(false, false, Dataset.NOTHING, Dataset.ALL, Dataset.ALL);

    Job onShards() {
        return new Job(true, primaryKey, before, input, after);
    }

    Job withPrimaryKey() {
        return new Job(sharded, true, before, input, after);
    }

    Job holding(Dataset rows) {
        return new Job(sharded, primaryKey, rows, input, after);
    }

    Job loading(Dataset file, Dataset result) {
        return new Job(sharded, primaryKey, before, file, result);
    }
}
