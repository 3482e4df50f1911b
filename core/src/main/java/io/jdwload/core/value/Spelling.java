package io.jdwload.core.value;

import org.jspecify.annotations.Nullable;

/// How a file writes values where that is not PostgreSQL's way, as its user has said.
///
/// @param dateOrder null if a date must show its order by itself
/// @param thousandsSeparator empty for none
/// @param hexBytes whether `bytea` is hexadecimal digits with no `\x` before them
public record Spelling(
        @Nullable DateOrder dateOrder, boolean decimalComma, String thousandsSeparator, boolean hexBytes) {
    public static final Spelling POSTGRES = new Spelling(null, false, "", false);

    public Spelling withDateOrder(DateOrder order) {
        return new Spelling(order, decimalComma, thousandsSeparator, hexBytes);
    }

    public boolean respellsNumbers() {
        return decimalComma || !thousandsSeparator.isEmpty();
    }
}
