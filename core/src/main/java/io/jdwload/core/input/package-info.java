/// Places in the input, and the chunks cut from it.
@NullMarked
package io.jdwload.core.input;

import org.jspecify.annotations.NullMarked;
