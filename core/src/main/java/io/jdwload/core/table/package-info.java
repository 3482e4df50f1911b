/// Descriptions of tables and their columns.
@NullMarked
package io.jdwload.core.table;

import org.jspecify.annotations.NullMarked;
