package io.jdwload.transport;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.convert.FieldRules;
import io.jdwload.core.convert.Layout;
import io.jdwload.core.convert.Provenance;
import io.jdwload.core.convert.RecordFormat;
import io.jdwload.core.text.Dialect;
import io.jdwload.core.text.Escape;
import io.jdwload.core.value.DateOrder;
import io.jdwload.core.value.Spelling;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayoutMessagesTest {
    @Test
    void everyPartOfALayoutReachesTheWorker() {
        Layout delimited = new Layout(
                new Dialect("~|~", "\r\n", "'", new Escape("\\", Escape.Style.INFORMIX), UTF_16BE),
                new RecordFormat.Delimited(true, RecordFormat.EmptyRows.REJECT),
                List.of(1, Layout.SKIPPED, 0),
                new FieldRules(
                        List.of("", "NA"),
                        true,
                        new Spelling(DateOrder.DMY, true, ".", true),
                        Map.of("born", DateOrder.MYD),
                        Map.of("batch", "7")));
        Layout fixed = new Layout(
                Dialect.ofLines("", UTF_8),
                new RecordFormat.FixedWidth(List.of(3, 10)),
                List.of(0, 1),
                new FieldRules(List.of(), false, Spelling.POSTGRES, Map.of(), Map.of()));
        Layout keyed = new Layout(
                fixed.dialect(),
                new RecordFormat.JsonLines(Provenance.XML, List.of("a", "b"), true),
                List.of(0, Layout.SKIPPED),
                fixed.rules());

        assertThat(Stream.of(delimited, fixed, keyed).map(LayoutMessages::write).map(LayoutMessages::read))
                .containsExactly(delimited, fixed, keyed);
    }
}
