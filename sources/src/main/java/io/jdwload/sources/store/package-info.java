/// Where an input's bytes come from: files, and pipes made able to replay.
@NullMarked
package io.jdwload.sources.store;

import org.jspecify.annotations.NullMarked;
