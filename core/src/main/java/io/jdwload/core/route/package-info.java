/// Which distribution takes a row, decided exactly as PostgreSQL's partitioning would.
@NullMarked
package io.jdwload.core.route;

import org.jspecify.annotations.NullMarked;
