/// The jdwload command: flags, terminal output and wiring.
@NullMarked
package io.jdwload.cli;

import org.jspecify.annotations.NullMarked;
