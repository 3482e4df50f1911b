package io.jdwload.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/// Gives each test a directory and a database of its own.
abstract class WithPlainWarehouse {
    @TempDir
    Path directory;

    Warehouse warehouse;

    @BeforeEach
    void openWarehouse() {
        warehouse = new Warehouse(Warehouse.Kind.PLAIN, directory);
    }

    @AfterEach
    void closeWarehouse() {
        warehouse.close();
    }
}
