package io.jdwload.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.row.Rows;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/// Holds the encoder of one type against the server: the same verdicts, the same bytes, and the same stored values
/// after
/// both kinds of COPY.
final class Comparison {
    private final Oracle oracle;
    private final String subject;
    private final ColumnType type;
    private final ValueEncoder encoder;
    private Predicate<String> verdictMayDiffer = _ -> false;

    Comparison(Oracle oracle, Kind kind, String sqlType) {
        this(oracle, kind, sqlType, Fields.UTC);
    }

    Comparison(Oracle oracle, Kind kind, String sqlType, ValueRules rules) {
        this.oracle = oracle;
        this.subject = sqlType + " in " + rules.timeZone() + ", seed " + Spellings.SEED;
        this.type = oracle.useType(kind, sqlType);
        this.encoder = new ValueEncoder(type, rules);
    }

    /// Lets one side refuse these spellings. Where both accept, the values must still agree.
    Comparison excusing(Predicate<String> spellings) {
        verdictMayDiffer = verdictMayDiffer.or(spellings);
        return this;
    }

    void check(List<String> spellings) {
        check(spellings, oracle.verdicts(spellings));
    }

    void check(List<String> spellings, List<String> verdicts) {
        RowBuffer buffer = new RowBuffer(0);
        List<String> differences = new ArrayList<>();
        List<Integer> accepted = new ArrayList<>();
        for (int i = 0; i < spellings.size(); i++) {
            String spelling = spellings.get(i);
            String expected = verdicts.get(i);
            String actual = encodeRow(spelling, buffer);
            if (actual != null) {
                accepted.add(i);
            }
            boolean agree = (actual == null || expected == null)
                    ? Objects.equals(actual, expected) || verdictMayDiffer.test(spelling)
                    : actual.equals(expected) || serverNormalizes(actual);
            if (!agree) {
                differences.add("[%.200s] is %.80s, but %.80s to the server%n".formatted(spelling, actual, expected));
            }
        }
        assertThat(differences.stream().limit(25))
                .as("%s: %s differences", subject, differences.size())
                .isEmpty();
        assertThat(accepted).as(subject).isNotEmpty();

        Rows rows = buffer.take();
        List<String> fromText = oracle.afterTextCopy(type, rows);
        List<String> stored = type.kind() == Kind.OTHER ? fromText : oracle.afterBinaryCopy(rows);
        assertThat(stored).hasSameSizeAs(accepted).hasSameSizeAs(fromText);
        for (int row = 0; row < accepted.size(); row++) {
            String expected = verdicts.get(accepted.get(row));
            if (!stored.get(row).equals(fromText.get(row))
                    || (expected != null
                            && !isNan(stored.get(row))
                            && !stored.get(row).equals(expected))) {
                differences.add(spellings.get(accepted.get(row)));
            }
        }
        assertThat(differences).as("%s: changed by COPY", subject).isEmpty();
    }

    /// Encodes a spelling at the edges of an array, which no fast path can overrun, and amid digits, which none may
    /// read.
    private String encodeRow(String spelling, RowBuffer buffer) {
        String alone = encodeRow("", spelling, buffer);
        buffer.abandonRow();
        String amid = encodeRow("987654321", spelling, buffer);
        assertThat(amid).as("%s: %s", subject, spelling).isEqualTo(alone);
        if (amid != null) {
            buffer.endRow();
        }
        return amid;
    }

    private String encodeRow(String padding, String spelling, RowBuffer buffer) {
        byte[] source = (padding + spelling + padding).getBytes(UTF_8);
        buffer.beginRow(1);
        int fieldStart = buffer.length();
        try {
            encoder.encode(source, padding.length(), source.length - padding.length(), buffer);
            return HexFormat.of().formatHex(buffer.bytes(), fieldStart + Integer.BYTES, buffer.length());
        } catch (InvalidValue _) {
            assertThat(buffer.length()).isEqualTo(fieldStart);
            buffer.abandonRow();
            return null;
        }
    }

    /// Whether the server may send this value with other bytes than it was given.
    private boolean serverNormalizes(String hex) {
        return switch (type.kind()) {
            case BPCHAR, JSONB, OTHER -> true;
            case NUMERIC -> hex.matches("00000000[df]000.*");
            default -> isNan(hex);
        };
    }

    /// The server keeps a NaN's sign and payload, though it treats all as one value.
    private boolean isNan(String hex) {
        return (type.kind() == Kind.FLOAT4 && hex.equals("7fc00000"))
                || (type.kind() == Kind.FLOAT8 && hex.equals("7ff8000000000000"));
    }
}
