package io.jdwload.cli;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/// Lengths of time, as users write and read them.
final class Durations implements ITypeConverter<Duration> {
    private static final Pattern FORM = Pattern.compile("(\\d{1,7})([smh]?)");

    @Override
    public Duration convert(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new TypeConversionException("'" + text + "' is not a time like 30s, 5m or 1h");
        }
        return Duration.parse("PT" + parts.group(1) + (parts.group(2).isEmpty() ? "s" : parts.group(2)));
    }

    static String format(Duration duration) {
        if (duration.toMinutes() == 0) {
            return "%.1f s".formatted(duration.toMillis() / 1e3);
        }
        return "%d:%02d:%02d".formatted(duration.toHours(), duration.toMinutesPart(), duration.toSecondsPart());
    }

    static long perSecond(long count, Duration duration) {
        return count * 1_000 / Math.max(1, duration.toMillis());
    }
}
