/// What a coordinator and its workers say to each other, in one process or over a network.
@NullMarked
package io.jdwload.core.protocol;

import org.jspecify.annotations.NullMarked;
