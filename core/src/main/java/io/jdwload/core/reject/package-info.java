/// Records that could not be loaded, and why.
@NullMarked
package io.jdwload.core.reject;

import org.jspecify.annotations.NullMarked;
