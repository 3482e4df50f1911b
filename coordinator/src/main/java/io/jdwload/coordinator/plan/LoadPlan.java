package io.jdwload.coordinator.plan;

import io.jdwload.postgres.catalog.TableReference;
import io.jdwload.postgres.login.Logins;
import io.jdwload.sources.InputSpec;
import io.jdwload.sources.ReadOptions;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A load as it was asked for, whichever front end asked.
///
/// @param timeZone the zone of timestamps without an offset; null for the control server's
/// @param blueprint null unless a missing table is to be made
/// @param rejectFile null for the first input's name plus `.bad`
/// @param arguments a command line, without passwords, that repeats the load from any directory
public record LoadPlan(
        InputSpec inputs,
        ReadOptions reading,
        @Nullable String timeZone,
        Logins logins,
        TableReference table,
        @Nullable Blueprint blueprint,
        Writing writing,
        Checks checks,
        @Nullable Path rejectFile,
        Tuning tuning,
        List<String> arguments) {}
