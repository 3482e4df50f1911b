/// The ledger, by which each row lands once through any crash: loads, batches, fences and commit decisions.
@NullMarked
package io.jdwload.postgres.ledger;

import org.jspecify.annotations.NullMarked;
