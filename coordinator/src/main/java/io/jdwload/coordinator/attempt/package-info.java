/// One attempt: its workers, its lanes, the chunks under way and the permission to commit.
@NullMarked
package io.jdwload.coordinator.attempt;

import org.jspecify.annotations.NullMarked;
