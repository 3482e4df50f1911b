package io.jdwload.core;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Where a server or a worker listens.
public record Address(String host, int port) {
    private static final Pattern FORM = Pattern.compile("(?:\\[([^]]+)]|([^:\\[\\]\\s]+))(?::(\\d{1,5}))?");
    private static final int MAX_PORT = 65_535;

    /// Reads `host`, `host:port` or `[ipv6]:port`.
    public static Address parse(String text, int defaultPort) {
        Matcher parts = FORM.matcher(text.strip());
        if (parts.matches()) {
            int port = parts.group(3) == null ? defaultPort : Integer.parseInt(parts.group(3));
            if (port <= MAX_PORT) {
                return new Address(requireNonNullElse(parts.group(1), parts.group(2)), port);
            }
        }
        throw Failure.wrongCall("\"" + text + "\" is not an address. Write HOST or HOST:PORT.");
    }

    public boolean isLoopback() {
        return host.equalsIgnoreCase("localhost") || host.matches("127(\\.\\d+){3}") || host.equals("::1");
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
