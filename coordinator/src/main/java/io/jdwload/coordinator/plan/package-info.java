/// What a load is asked to do, and what it finds to do it with.
@NullMarked
package io.jdwload.coordinator.plan;

import org.jspecify.annotations.NullMarked;
