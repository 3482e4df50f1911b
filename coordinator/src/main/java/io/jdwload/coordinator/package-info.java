/// Runs a load from its plan to its report, through as many attempts as that takes.
@NullMarked
package io.jdwload.coordinator;

import org.jspecify.annotations.NullMarked;
