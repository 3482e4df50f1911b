package io.jdwload.core.protocol;

import java.util.UUID;

/// One try at a load. A retry and a resume are both a new attempt, with a higher number.
public record AttemptId(UUID load, int number) {
    /// The `application_name` of every connection that writes for this load, by which strays are found and ended.
    public static String writerName(UUID load) {
        return "jdwload " + load;
    }
}
