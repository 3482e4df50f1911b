/// Turns chunks of text into typed rows, sorted by distribution, and rejects.
@NullMarked
package io.jdwload.core.convert;

import org.jspecify.annotations.NullMarked;
