package io.jdwload.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.jdwload.core.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/// dwloader's parameter file: a `name=value` on each line, where the name is a flag without its dashes.
final class ParameterFile {
    static final String FLAG = "-f";

    private static final int LARGEST_BYTES = 16 << 20;
    private static final Pattern URI_WITH_LOGIN = Pattern.compile("@|\\b(user|password)=");

    private ParameterFile() {}

    static List<Flag> read(CommandSpec command, Path file) {
        List<Flag> flags = new ArrayList<>();
        int number = 0;
        for (String line : textOf(file).lines().toList()) {
            number++;
            try {
                if (!line.isBlank() && !line.strip().startsWith("#")) {
                    flagOf(command, line).ifPresent(flags::add);
                }
            } catch (Failure failure) {
                throw Failure.wrongCall(file + ":" + number + ": " + failure.getMessage());
            }
        }
        return flags;
    }

    private static Optional<Flag> flagOf(CommandSpec command, String line) {
        String[] parts = line.split("=", 2);
        String name = parts[0].strip();
        OptionSpec option = Stream.of("-" + name, "--" + name, name)
                .map(command.optionsMap()::get)
                .filter(Objects::nonNull)
                .findFirst()
                // The line is not repeated, since it may be a password.
                .orElseThrow(() -> Failure.wrongCall(
                        "Write NAME=VALUE, where NAME is a flag without its dash." + Flags.suggestion(command, name)));
        // A delimiter may be nothing but a space or a tab.
        String value = parts.length == 1 ? null : parts[1].isBlank() ? parts[1] : parts[1].strip();
        Optional<Flag> flag = Flag.assigned(option, value);
        flag.ifPresent(ParameterFile::checkAllowed);
        return flag;
    }

    private static void checkAllowed(Flag flag) {
        if (flag.is("-U")
                || flag.is("-P")
                || (flag.is("-S")
                        && URI_WITH_LOGIN.matcher(requireNonNull(flag.value())).find())) {
            throw Failure.wrongCall("A parameter file may hold no user or password. Give them in -U and -P,"
                    + " in PGUSER and PGPASSWORD, or in ~/.pgpass.");
        }
        if (flag.is(FLAG)) {
            throw Failure.wrongCall("A parameter file cannot name another. Copy that one's lines into it.");
        }
    }

    /// Windows editors and PowerShell write a byte order mark, often that of UTF-16.
    static String textOf(Path file) {
        try (InputStream stream = Files.newInputStream(file)) {
            byte[] bytes = stream.readNBytes(LARGEST_BYTES);
            if (stream.read() >= 0) {
                throw Failure.wrongCall(file + " is too large for a parameter file. The input goes after -i.");
            }
            boolean wide = bytes.length > 0 && (bytes[0] == (byte) 0xff || bytes[0] == (byte) 0xfe);
            String text = (wide ? UTF_16 : UTF_8)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException _) {
            throw Failure.wrongCall("The parameter file " + file + " is neither UTF-8 nor UTF-16. Save it as UTF-8.");
        } catch (IOException e) {
            throw Failure.ofFile(Failure.Kind.WRONG_CALL, "read the parameter file " + file, e);
        }
    }
}
