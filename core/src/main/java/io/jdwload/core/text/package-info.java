/// Delimited text: where its records end, and how they are cut into fields.
@NullMarked
package io.jdwload.core.text;

import org.jspecify.annotations.NullMarked;
