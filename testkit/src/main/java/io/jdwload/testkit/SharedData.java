package io.jdwload.testkit;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/// Public test files that are kept beside the checkout, in `../shared/data`, and not in it.
public final class SharedData {
    private SharedData() {}

    /// A file such as `duckdb/web_page.csv`. Skips the calling test when the collection is absent.
    public static Path path(String name) {
        Path checkout = Path.of(System.getProperty("jdwload.root", "..")).toAbsolutePath();
        Path data = checkout.normalize().resolveSibling("shared").resolve("data");
        assumeTrue(Files.isDirectory(data), () -> data + " is absent");
        return data.resolve(name);
    }
}
