/// Looks at the servers and converts the input ahead of a load, and writes nothing.
@NullMarked
package io.jdwload.coordinator.preflight;

import org.jspecify.annotations.NullMarked;
