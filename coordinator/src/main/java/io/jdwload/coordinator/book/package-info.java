/// What is known to be committed, and the settling of whatever a crash left open.
@NullMarked
package io.jdwload.coordinator.book;

import org.jspecify.annotations.NullMarked;
