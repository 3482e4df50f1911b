package io.jdwload.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonMembersTest {
    private static final List<String> LINES = List.of(
            "{\"a\":1,\"b\":\"x\",\"c\":null}",
            " { \"a\" : [1, {\"b\": -0.5e3}] ,\t\"\\u0062\" : \"\\\"\\\\\" } ",
            "{\"\":true,\"a\":{}}",
            "{}");
    private static final String DAMAGE = "{}[]\":,\\ \t01-.enu\u0001";

    private final JsonMembers members = new JsonMembers(_ -> 0);

    /// The validator is itself tested against PostgreSQL.
    @Test
    void aDamagedLineIsSoundExactlyIfItIsStillAnObject() {
        long seed = 7;
        Random random = new Random(seed);
        JsonValidator validator = new JsonValidator(false);
        for (int round = 0; round < 100_000; round++) {
            StringBuilder line = new StringBuilder(LINES.get(random.nextInt(LINES.size())));
            for (int harm = random.nextInt(3); harm > 0; harm--) {
                int at = random.nextInt(line.length() + 1);
                int pick = random.nextInt(DAMAGE.length());
                line.replace(at, at + random.nextInt(2), DAMAGE.substring(pick, pick + random.nextInt(2)));
            }
            byte[] bytes = line.toString().getBytes(UTF_8);
            members.open(bytes, 0, bytes.length);
            while (members.next()) {
                assertThat(validator.isValid(members.bytes(), members.valueStart(), members.valueEnd()))
                        .as("seed %d: %s", seed, line)
                        .isTrue();
            }
            assertThat(members.isSound())
                    .as("seed %d: %s", seed, line)
                    .isEqualTo(validator.isValid(bytes, 0, bytes.length)
                            && line.toString().strip().startsWith("{"));
        }
    }

    @Test
    void everyCharacterSurvivesItsEscape() {
        int[] codePoints = IntStream.rangeClosed(1, Character.MAX_CODE_POINT)
                .filter(point ->
                        Character.getType(point) != Character.SURROGATE && (point < 0x1_0100 || point % 97 == 0))
                .toArray();
        String text = new String(codePoints, 0, codePoints.length);
        String escaped = text.chars()
                .mapToObj(unit -> "\\u" + HexFormat.of().toHexDigits((char) unit))
                .collect(Collectors.joining());

        assertThat(unquoted(escaped + "\\b\\f\\n\\r\\t\\/\\\\\\\"")).contains(text + "\b\f\n\r\t/\\\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\\u0000", "\\ud83d", "\\ude00", "\\ud83d\\u0041", "\\ud83d\\\\ude00"})
    void whatNoTextCanHoldIsRefused(String escaped) {
        assertThat(unquoted(escaped)).isEmpty();
    }

    private Optional<String> unquoted(String escaped) {
        byte[] bytes = ("{\"a\":\"" + escaped + "\"}").getBytes(UTF_8);
        members.open(bytes, 0, bytes.length);
        assertThat(members.next()).isTrue();
        return members.unquote()
                ? Optional.of(new String(
                        members.bytes(), members.valueStart(), members.valueEnd() - members.valueStart(), UTF_8))
                : Optional.empty();
    }
}
