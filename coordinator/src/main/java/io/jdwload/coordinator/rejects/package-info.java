/// Keeps every rejected record: first in a journal, then in the reject files.
@NullMarked
package io.jdwload.coordinator.rejects;

import org.jspecify.annotations.NullMarked;
