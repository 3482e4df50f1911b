/// The worker: it converts chunks, shuffles rows to their owners, and writes its own lanes.
@NullMarked
package io.jdwload.worker;

import org.jspecify.annotations.NullMarked;
