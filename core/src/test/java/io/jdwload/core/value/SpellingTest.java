package io.jdwload.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/// Values whose spelling a flag has stated mean what their plain spelling means.
class SpellingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MM/dd/yyyy       | 01/02/2013      | 2013-01-02
            MM/dd/yyyy       | 1/2/2013        | 2013-01-02
            MM/dd/yyyy       | Jan.02.2013     | 2013-01-02
            mdy              | January 1, 1975 | 1975-01-01
            mdy              | Jan 01, 75      | 1975-01-01
            mdy              | Jan/1/75        | 1975-01-01
            mdy              | 01011975        | 1975-01-01
            mdy              | 3 April 24      | 2024-04-03
            mdy              | 2024-04-03      | 2024-04-03
            myd              | 03-2010-04      | 2010-03-04
            myd              | 3/2010/4        | 2010-03-04
            dym              | 04-2010-03      | 2010-03-04
            dym              | 4/2010/3        | 2010-03-04
            ydm              | 2013-02-03      | 2013-03-02
            ydm              | 02-03-2013      | 2013-03-02
            DD-mm-YYYY       | 2013-02-03      | 2013-02-03
            dmy              | 20121003        | 2012-10-03
            dmy              | 20122003        | 2003-12-20
            dmy              | 01010001        | 0001-01-01
            dmy              | 31.12.49        | 2049-12-31
            dmy              | 1.1.50          | 1950-01-01
            dd-MON-yy        | 08-JAN-09       | 2009-01-08
            yyyy-mm-dd       | 08-Jan-09       | 2008-01-09
            ymd              | 8 Jan 2009      | 2009-01-08
            ymd              | 2024.094        | 2024-04-03
            HH:mm dd/MM/yyyy | 03/04/2024      | 2024-04-03
            """)
    void aDateIsReadInTheStatedOrder(String pattern, String written, String plain) throws InvalidValue {
        assertThat(encode(Kind.DATE, dates(DateOrder.of(pattern).orElseThrow()), written))
                .isEqualTo(Fields.encode(Kind.DATE, plain));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            MDY, 13/04/2024
            DMY, 04/13/2024
            DMY, 30/02/2024
            DMY, 04-2010-03
            YMD, 03/04/2024
            DMY, 03/04
            """)
    void aDateInAnotherOrderIsRefusedAndNotTurnedRound(DateOrder order, String written) {
        assertThatThrownBy(() -> encode(Kind.DATE, dates(order), written))
                .hasMessageEndingWith("in the order " + order);
    }

    @ParameterizedTest
    @EnumSource(DateOrder.class)
    void anyDateThatIsWrittenInAnOrderIsReadBackInIt(DateOrder order) throws InvalidValue {
        for (int seed = 0; seed < 2_000; seed++) {
            Random random = new Random(seed * 31L + order.name().hashCode());
            LocalDateTime time = LocalDate.of(1950, 1, 1).atStartOfDay().plusMinutes(random.nextInt(36_525 * 24 * 60));
            String separator = pick(random, "", "-", "/", ".", " ");
            boolean compact = separator.isEmpty();
            String pattern = String.join(separator, order.toString().split(""))
                    .replace("y", pick(random, "uu", "uuuu"))
                    .replace("d", compact ? "dd" : pick(random, "d", "dd"))
                    .replace("m", compact ? "MM" : "M".repeat(random.nextInt(1, order.placeOfMonth() == 2 ? 3 : 5)));
            String written = time.format(
                    DateTimeFormatter.ofPattern(pattern + pick(random, " HH:mm:ss", " h:mm a"), Locale.ENGLISH));

            assertThat(encode(Kind.TIMESTAMP, dates(order), written))
                    .as("%s, seed %d", written, seed)
                    .isEqualTo(Fields.encode(Kind.TIMESTAMP, time.toString()));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            false | ,   | INT8    | -1,234,567   | -1234567
            false | ,   | INT4    | 1234         | 1234
            false | ,   | NUMERIC | 1,234.50     | 1234.50
            true  | ``  | FLOAT8  | ` -1,5e3 `   | -1500
            true  | ``  | NUMERIC | NaN          | NaN
            true  | ``  | INT2    | 2008,0       | 2008
            true  | .   | NUMERIC | 1.234.567,89 | 1234567.89
            true  | ` ` | NUMERIC | 1 234\u00A0567\u202F890,1 | 1234567890.1
            false | '   | INT4    | 1'234\u2019567    | 1234567
            """)
    void aNumberIsReadWithTheStatedMarks(boolean comma, String separator, Kind kind, String written, String plain)
            throws InvalidValue {
        assertThat(encode(kind, new Spelling(null, comma, separator, false), written))
                .isEqualTo(Fields.encode(kind, plain));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            false | `` | 1,234
            false | `` | 1,5
            false | `` | 1 234
            false | `` | 1.234.567
            false | ,  | 1,5
            false | ,  | 0,123
            false | ,  | 1234,567
            false | ,  | 1,2345
            false | ,  | 1.234,56
            true  | `` | 1.234
            true  | `` | 1,234,567
            true  | .  | 1.5
            true  | .  | 1,234.56
            """)
    void aNumberWithOtherMarksIsRefusedAndNamesTheFlags(boolean comma, String separator, String written) {
        InvalidValue refusal = assertThrows(
                InvalidValue.class, () -> encode(Kind.NUMERIC, new Spelling(null, comma, separator, false), written));

        assertThat(refusal.code()).isEqualTo(RejectCode.AMBIGUOUS_NUMBER);
        assertThat(refusal).hasMessageContainingAll('"' + written + '"', "--decimal-comma", "--thousands-separator");
    }

    @Test
    void randomTextIsAValueOrARefusalAndNeverACrash() {
        String[] pieces = {
            "0", "1", "12", "31", "2024", "999", "-", "/", ".", ",", " ", ":", "e", "jan", "T", "j", "bc", "pm", "é"
        };
        List<ValueEncoder> encoders = Stream.of(DateOrder.values())
                .flatMap(order -> Stream.of(Kind.DATE, Kind.TIME, Kind.TIMESTAMP, Kind.INT4, Kind.NUMERIC, Kind.FLOAT8)
                        .map(kind -> new ValueEncoder(
                                ColumnType.of(kind),
                                Fields.UTC,
                                new Spelling(order, order.placeOfDay() > 0, " ", false))))
                .toList();
        Random random = new Random(1);
        RowBuffer buffer = new RowBuffer(0);
        for (int round = 0; round < 100_000; round++) {
            String text = random.ints(random.nextInt(1, 8), 0, pieces.length)
                    .mapToObj(index -> pieces[index])
                    .collect(Collectors.joining());
            byte[] bytes = text.getBytes(UTF_8);
            try {
                encoders.get(round % encoders.size()).encode(bytes, 0, bytes.length, buffer);
                buffer.abandonRow();
            } catch (InvalidValue refusal) {
                assertThat(buffer.length()).as(text).isZero();
            }
        }
    }

    private static Spelling dates(DateOrder order) {
        return Spelling.POSTGRES.withDateOrder(order);
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String encode(Kind kind, Spelling spelling, String text) throws InvalidValue {
        return Fields.encode(new ValueEncoder(ColumnType.of(kind), Fields.UTC, spelling), text.getBytes(UTF_8));
    }
}
