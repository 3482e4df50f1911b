/// Finding out how to log in, connecting, running statements and explaining their failures.
@NullMarked
package io.jdwload.postgres.login;

import org.jspecify.annotations.NullMarked;
