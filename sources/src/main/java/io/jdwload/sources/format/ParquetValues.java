package io.jdwload.sources.format;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.hardwood.reader.Validity;
import java.io.IOException;

/// The values that one node of a Parquet schema has in one batch. They stay valid when the reader moves on.
interface ParquetValues {
    void write(int index, JsonGenerator json) throws IOException;

    default ParquetValues orNull(Validity validity) {
        if (!validity.hasNulls()) {
            return this;
        }
        return (index, json) -> {
            if (validity.isNull(index)) {
                json.writeNull();
            } else {
                write(index, json);
            }
        };
    }
}
