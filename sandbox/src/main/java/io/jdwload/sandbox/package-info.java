/// Real PostgreSQL servers and worker processes on loopback, for the demo, the tests and the benchmarks.
@NullMarked
package io.jdwload.sandbox;

import org.jspecify.annotations.NullMarked;
