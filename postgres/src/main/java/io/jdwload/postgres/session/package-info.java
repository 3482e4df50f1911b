/// Transactions, locks and the waits between them.
@NullMarked
package io.jdwload.postgres.session;

import org.jspecify.annotations.NullMarked;
