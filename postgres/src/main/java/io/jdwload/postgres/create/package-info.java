/// Makes a missing table, on one server or spread over several.
@NullMarked
package io.jdwload.postgres.create;

import org.jspecify.annotations.NullMarked;
