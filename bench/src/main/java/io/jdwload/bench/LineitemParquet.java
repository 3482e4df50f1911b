package io.jdwload.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/// Writes lineitem as Parquet, with typed columns and Snappy.
final class LineitemParquet {
    private static final int ROWS_PER_GROUP = 500_000;

    private LineitemParquet() {}

    static void write(Path text, Path file) throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType(IntStream.range(0, Lineitem.NAMES.size())
                .mapToObj(column -> declaration(column).formatted(Lineitem.NAMES.get(column)))
                .collect(Collectors.joining("; required ", "message lineitem { required ", "; }")));
        Files.deleteIfExists(file);
        try (BufferedReader lines = Files.newBufferedReader(text);
                ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                        .withConf(new PlainParquetConfiguration())
                        .withType(schema)
                        .withCompressionCodec(CompressionCodecName.SNAPPY)
                        .withRowGroupRowCountLimit(ROWS_PER_GROUP)
                        .build()) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                writer.write(row(schema, line.split("\\|", -1)));
            }
        }
    }

    private static String declaration(int column) {
        return switch (Lineitem.TYPES.get(column)) {
            case "bigint" -> "int64 %s";
            case "integer" -> "int32 %s";
            case "numeric" -> "int64 %s (DECIMAL(15,2))";
            case "date" -> "int32 %s (DATE)";
            default -> "binary %s (STRING)";
        };
    }

    private static Group row(MessageType schema, String[] values) {
        Group row = new SimpleGroup(schema);
        for (int column = 0; column < values.length; column++) {
            String value = values[column];
            switch (Lineitem.TYPES.get(column)) {
                case "bigint" -> row.add(column, Long.parseLong(value));
                case "integer" -> row.add(column, Integer.parseInt(value));
                case "numeric" ->
                    row.add(column, new BigDecimal(value).movePointRight(2).longValueExact());
                case "date" -> row.add(column, (int) LocalDate.parse(value).toEpochDay());
                default -> row.add(column, value);
            }
        }
        return row;
    }
}
