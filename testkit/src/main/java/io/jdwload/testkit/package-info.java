/// The servers and files that tests share.
@NullMarked
package io.jdwload.testkit;

import org.jspecify.annotations.NullMarked;
