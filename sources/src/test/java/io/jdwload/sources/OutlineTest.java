package io.jdwload.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdwload.core.Failure;
import io.jdwload.core.convert.FieldRules;
import io.jdwload.core.text.Escape;
import io.jdwload.core.value.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutlineTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            id,name/1,ann                      => id,name
            id;price/1;2,5/2;3,5               => id,price
            a, b\tc/x, y\t1/z\t2               => a, b,c
            sep=;/a;b/1;2                      => a,b
            Sales of May//id|v/1|x/2|y         => id,v
            Sales,,/,,/id,v,w/1,x,y            => id,v,w
            ,a/0,1/1,2                         => column_1,a
            a,b/1,2,/3,4,                      => a,b
            zip/01234/02139                    => zip
            "a,b",when/x,2024-01-05T10:00:00Z  => a,b,when
            1,ann/2,bob                        => c1,c2
            NA,3/1,4                           => c1,c2
            5/6                                => c1
            """)
    void theDelimiterAndTheHeaderAreFoundWithNoTable(String lines, String names) throws IOException {
        assertThat(String.join(",", namesOf(lines, null, false))).isEqualTo(names);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            name,city/ann,oslo                 => --header
            NA,x/1,y                           => --header
            id,name                            => --header
            country,2019,2020/no,1,2           => --header
            id,7/1,2                           => --header
            1,5;2,5/3,5;4,5                    => -t
            a,b/1/2/3                          => -t
            Sales/1,ann/2,bob                  => -fh 1
            ``                                 => empty
            """)
    void aDoubtNamesItsFlag(String lines, String cure) {
        assertThatThrownBy(() -> namesOf(lines, null, false))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(cure);
    }

    @Test
    void theFlagsSettleADoubt() throws IOException {
        String lines = "name,city/ann,oslo";

        assertThat(namesOf(lines, null, true)).containsExactly("name", "city");
        assertThat(namesOf(lines, 1, false)).containsExactly("name", "city");
        assertThat(namesOf(lines, 0, false)).containsExactly("c1", "c2");
        assertThat(namesOf("Sales/1,ann", 1, false)).containsExactly("c1", "c2");
        assertThatThrownBy(() -> namesOf("Sales/id,v/1,a", 1, false)).hasMessageContaining("-fh 2");
    }

    private List<String> namesOf(String lines, Integer headerLines, boolean needsHeader) throws IOException {
        Path file = Files.writeString(directory.resolve("input.csv"), lines.replace('/', '\n'));
        ReadOptions options = new ReadOptions(
                new Syntax(UTF_8, null, null, null, Escape.NONE, List.of(), null),
                new ReadOptions.Mapping(headerLines, needsHeader, List.of()),
                new FieldRules(List.of(), false, Spelling.POSTGRES, Map.of(), Map.of()),
                false,
                ReadOptions.LONGEST_RECORD_BYTES);
        return Outline.of(Inputs.files(file), options, () -> {}).names();
    }
}
