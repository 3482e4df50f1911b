package io.jdwload.core.row;

/// `count` rows in binary COPY form, without COPY's header and trailer: the first `length` of `bytes`, an array on loan
/// from [Buffers].
///
/// A row is a 16-bit field count, then for each field a 32-bit length (-1 for NULL) and that many bytes. Rows bound for
/// staging end with the three fields of their [Origin]: `bigint` position, `bigint` line and `integer` length.
public record Rows(byte[] bytes, int length, int count) {
    public static final Rows NONE = new Rows(new byte[0], 0, 0);
}
