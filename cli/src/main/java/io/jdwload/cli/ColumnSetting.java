package io.jdwload.cli;

import io.jdwload.core.Failure;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// A `column=value`: the argument of `--set`, or a line of the files of `-w` and `-dt`.
record ColumnSetting(String column, String value) {
    static ColumnSetting of(String text, String where) {
        String[] parts = text.split("=", 2);
        if (parts.length < 2) {
            throw Failure.wrongCall(where + ": write a column's name, then =, then its value.");
        }
        return new ColumnSetting(parts[0].strip(), parts[1]);
    }

    /// The lines of a file, but for empty ones and comments.
    static List<ColumnSetting> read(Path file, String flag) {
        List<String> lines =
                ParameterFile.textOf(file).lines().map(String::strip).toList();
        return IntStream.range(0, lines.size())
                .filter(index ->
                        !lines.get(index).isEmpty() && !lines.get(index).startsWith("#"))
                .mapToObj(index -> of(lines.get(index), flag + " " + file + ":" + (index + 1)))
                .toList();
    }

    static Map<String, String> byColumn(List<ColumnSetting> settings, String flag) {
        Map<String, String> values = new HashMap<>();
        for (ColumnSetting setting : settings) {
            if (values.put(setting.column, setting.value) != null) {
                throw Failure.wrongCall(flag + " names \"" + setting.column + "\" twice. Leave out one.");
            }
        }
        return values;
    }
}
