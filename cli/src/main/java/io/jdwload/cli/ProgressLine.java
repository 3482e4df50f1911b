package io.jdwload.cli;

import io.jdwload.coordinator.report.Progress;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.OptionalLong;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// Progress on standard error: a bar redrawn in place on a terminal, and timestamped lines elsewhere.
final class ProgressLine {
    private static final Duration LINE_INTERVAL = Duration.ofSeconds(10);
    private static final int BAR_WIDTH = 20;
    private static final String ERASE_LINE = "\r\u001b[K";

    // With wrapping off, a narrow terminal cuts the line short instead of scrolling.
    private static final String WRAP_OFF = "\u001b[?7l";
    private static final String WRAP_ON = "\u001b[?7h";

    private final Terminal terminal;
    private @Nullable Progress first;
    private Instant firstSeen;
    private Instant lastLine;
    private boolean drawn;

    ProgressLine(Terminal terminal) {
        this.terminal = terminal;
        firstSeen = terminal.start();
        lastLine = terminal.start();
    }

    void show(Progress progress) {
        Instant now = Instant.now();
        if (first == null || progress.records() < first.records()) {
            first = progress;
            firstSeen = now;
        }
        if (terminal.interactive()) {
            terminal.err().print(ERASE_LINE + WRAP_OFF + bar(progress) + describe(progress, first, now) + WRAP_ON);
            terminal.err().flush();
            drawn = true;
        } else if (now.isAfter(lastLine.plus(LINE_INTERVAL))) {
            lastLine = now;
            note(describe(progress, first, now));
        }
    }

    void note(String message) {
        clear();
        String stamp = terminal.interactive() ? "" : Instant.now().truncatedTo(ChronoUnit.SECONDS) + " ";
        terminal.err().println(stamp + Terminal.printable(message));
    }

    void clear() {
        if (drawn) {
            drawn = false;
            terminal.err().print(ERASE_LINE);
            terminal.err().flush();
        }
    }

    private static String bar(Progress progress) {
        if (progress.bytesTotal().isEmpty()) {
            return "";
        }
        int filled = (int) (BAR_WIDTH * fraction(progress));
        return "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] ";
    }

    private String describe(Progress progress, Progress since, Instant now) {
        StringJoiner text = new StringJoiner("  ");
        OptionalLong total = progress.bytesTotal();
        total.ifPresent(_ -> text.add((int) (100 * fraction(progress)) + "%"));
        text.add("%,d read".formatted(progress.records()));
        if (progress.rejected() > 0) {
            text.add("%,d rejected".formatted(progress.rejected()));
        }
        long bytesDone = progress.bytesRead() - since.bytesRead();
        long bytesLeft = total.orElse(Long.MAX_VALUE) - progress.bytesRead();
        if (bytesLeft <= 0) {
            text.add("finishing");
        } else if (bytesDone > 0) {
            Duration elapsed = Duration.between(firstSeen, now);
            text.add("%,d/s".formatted(Durations.perSecond(progress.records() - since.records(), elapsed)));
            long millisLeft = (long) (elapsed.toMillis() * ((double) bytesLeft / bytesDone));
            total.ifPresent(_ -> text.add(Durations.format(Duration.ofMillis(millisLeft)) + " left"));
        }
        return text.toString();
    }

    private static double fraction(Progress progress) {
        long total = progress.bytesTotal().orElseThrow();
        return total == 0 ? 1 : Math.min(1, (double) progress.bytesRead() / total);
    }
}
