/// Carries the worker protocol over gRPC.
@NullMarked
package io.jdwload.transport;

import org.jspecify.annotations.NullMarked;
