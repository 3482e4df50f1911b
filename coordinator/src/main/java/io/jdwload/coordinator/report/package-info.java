/// What a load tells its user.
@NullMarked
package io.jdwload.coordinator.report;

import org.jspecify.annotations.NullMarked;
