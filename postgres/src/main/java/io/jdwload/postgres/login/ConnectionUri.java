package io.jdwload.postgres.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.Failure;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads libpq's `postgresql://[user[:password]@][host][:port][/dbname][?keyword=value&...]`.
///
/// A URI can hold a password anywhere once it is mistyped, so no message repeats any of it.
final class ConnectionUri {
    private static final Pattern FORM = Pattern.compile("""
            postgres(?:ql)?://
            (?: (?<user>[^:@/]*) (?: :(?<password>[^@/]*) )? @ )?
            (?: \\[(?<ipv6>[^]]+)] | (?<host>[^:@/?,]*) ) (?: :(?<port>\\d*) )?
            (?: /(?<dbname>[^?@]*) )?
            (?: \\?(?<query>.*) )?""", Pattern.COMMENTS);

    private static final List<String> HARMLESS_KEYWORDS = List.of("application_name", "connect_timeout");

    private ConnectionUri() {}

    /// The libpq keywords that `uri` sets, which must be among `known`.
    static Map<String, String> parse(String uri, Set<String> known) {
        Matcher parts = FORM.matcher(uri);
        if (!parts.matches()) {
            throw malformed();
        }
        Map<String, String> settings = new HashMap<>();
        for (String keyword : List.of("user", "password", "host", "port", "dbname")) {
            settings.put(keyword, decode(requireNonNullElse(parts.group(keyword), "")));
        }
        if (parts.group("ipv6") != null) {
            settings.put("host", decode(parts.group("ipv6")));
        }
        for (String pair : requireNonNullElse(parts.group("query"), "").split("&", -1)) {
            String[] words = pair.split("=", 2);
            if (words.length == 2 && known.contains(words[0])) {
                settings.put(words[0], decode(words[1]));
            } else if (!pair.isEmpty() && !HARMLESS_KEYWORDS.contains(words[0])) {
                throw Failure.wrongCall("The URI in -S has a parameter that jdwload does not support. It takes "
                        + String.join(", ", new TreeSet<>(known)) + ".");
            }
        }
        return settings;
    }

    private static String decode(String text) {
        try {
            // Unlike in a web form, a plus sign stands for itself.
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException _) {
            throw malformed();
        }
    }

    private static Failure malformed() {
        return Failure.wrongCall("The URI in -S is malformed. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE with"
                + " one host, and percent-encode any @, / or % inside a part.");
    }
}
