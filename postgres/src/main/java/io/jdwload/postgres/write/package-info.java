/// Everything that happens to one physical table inside one transaction.
@NullMarked
package io.jdwload.postgres.write;

import org.jspecify.annotations.NullMarked;
