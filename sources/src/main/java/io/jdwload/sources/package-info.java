/// Input files: finding them, recognising their layout, and cutting them into chunks.
@NullMarked
package io.jdwload.sources;

import org.jspecify.annotations.NullMarked;
