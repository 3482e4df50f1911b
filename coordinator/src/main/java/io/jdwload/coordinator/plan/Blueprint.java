package io.jdwload.coordinator.plan;

import io.jdwload.core.Failure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How to make the table if it is missing, as far as the input does not say.
///
/// @param primaryKey its columns' names, or none
/// @param distributionColumn null for a plain table
/// @param shards each as `HOST[:PORT][/DATABASE]`
public record Blueprint(List<String> primaryKey, @Nullable String distributionColumn, List<String> shards) {
    public Blueprint {
        if ((distributionColumn == null) != shards.isEmpty()) {
            throw Failure.wrongCall("A sharded table needs both --distribute-by COLUMN and --shards HOST:PORT,...");
        }
    }
}
