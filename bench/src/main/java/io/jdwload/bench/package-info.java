/// Times jdwload against other ways to load, on the same servers, and verifies every result.
@NullMarked
package io.jdwload.bench;

import org.jspecify.annotations.NullMarked;
