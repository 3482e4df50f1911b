/// XML and Parquet, turned into text that workers can convert.
@NullMarked
package io.jdwload.sources.format;

import org.jspecify.annotations.NullMarked;
