/// Turns the text of a field into the binary value that PostgreSQL's own input function would make of it.
@NullMarked
package io.jdwload.core.value;

import org.jspecify.annotations.NullMarked;
