package io.jdwload.coordinator.report;

/// Whoever started a load. Every call comes from the thread that runs it.
public interface LoadListener {
    /// Something the user should know now, such as a wait or a retry.
    void notice(String message);

    /// The table was missing, and these statements have made it.
    void created(String ddl);

    void progress(Progress progress);

    /// Delivers the report. Until this returns the load is unfinished, and running it again adds no row.
    void finished(LoadReport report);
}
