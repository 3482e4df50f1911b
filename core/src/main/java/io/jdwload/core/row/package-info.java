/// Typed rows in PostgreSQL's binary COPY form, the one form in which converted rows travel.
@NullMarked
package io.jdwload.core.row;

import org.jspecify.annotations.NullMarked;
