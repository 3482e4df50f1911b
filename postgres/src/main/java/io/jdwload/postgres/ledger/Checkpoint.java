package io.jdwload.postgres.ledger;

import io.jdwload.core.input.Bookmark;

/// A place before which every record is committed or journalled, so that a resume need not read that far again.
///
/// @param records how many records come before it
/// @param unconverted how many of those failed to convert
public record Checkpoint(Bookmark bookmark, long records, long unconverted) {
    public static final Checkpoint START = new Checkpoint(Bookmark.START, 0, 0);
}
