package io.jdwload.coordinator.rejects;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.core.convert.Layout;
import io.jdwload.sources.Source;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// What it takes to write a source's records into a file that loads as the source does.
///
/// @param layout the same number for sources whose records can share a file
/// @param preamble the byte order mark, title and header lines
/// @param terminators what may end a record; the first is added to a record that lacks one, if another follows it
public record SourceForm(String name, int layout, byte[] preamble, List<byte[]> terminators) {
    public static List<SourceForm> of(List<Source> sources) {
        Map<Layout, Integer> layouts = new HashMap<>();
        List<SourceForm> forms = new ArrayList<>();
        for (Source source : sources) {
            layouts.putIfAbsent(source.layout(), layouts.size());
            forms.add(new SourceForm(
                    source.name(),
                    layouts.get(source.layout()),
                    source.preamble(),
                    source.layout().dialect().terminators()));
        }
        return forms;
    }

    boolean isTerminated(byte[] text) {
        return terminators.stream()
                .anyMatch(end -> text.length >= end.length
                        && Arrays.equals(text, text.length - end.length, text.length, end, 0, end.length));
    }

    static byte[] serialize(List<SourceForm> forms) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        for (SourceForm form : forms) {
            Run.writeBytes(out, form.name.getBytes(UTF_8));
            out.writeInt(form.layout);
            Run.writeBytes(out, form.preamble);
            out.writeInt(form.terminators.size());
            for (byte[] terminator : form.terminators) {
                Run.writeBytes(out, terminator);
            }
        }
        return bytes.toByteArray();
    }

    static List<SourceForm> deserialize(byte[] bytes) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        List<SourceForm> forms = new ArrayList<>();
        while (in.available() > 0) {
            String name = Run.readText(in);
            int layout = in.readInt();
            byte[] preamble = Run.readBytes(in);
            List<byte[]> terminators = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                terminators.add(Run.readBytes(in));
            }
            forms.add(new SourceForm(name, layout, preamble, terminators));
        }
        return forms;
    }
}
