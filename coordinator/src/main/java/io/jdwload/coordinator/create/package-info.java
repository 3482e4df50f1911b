/// Designs a missing table from the input that is to fill it.
@NullMarked
package io.jdwload.coordinator.create;

import org.jspecify.annotations.NullMarked;
