/// What a server's catalog says of a table: its columns, and where its rows belong.
@NullMarked
package io.jdwload.postgres.catalog;

import org.jspecify.annotations.NullMarked;
