package dev.daybreak.engine.transfer.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A file to load.
 *
 * @param name its path as the user knows it
 */
record DataFile(String name, Path path) {
    /** The values that folders named like {@code ds=20221001} give to these partition keys. */
    Map<String, String> keys(Collection<String> wanted) {
        Map<String, String> values = new LinkedHashMap<>();
        Path named = Path.of(name);
        for (int i = 0; i < named.getNameCount() - 1; i++) {
            List<String> parts =
                    Splitter.on('=').limit(2).splitToList(named.getName(i).toString());
            String key = parts.get(0).toLowerCase(Locale.ROOT);
            if (parts.size() == 2 && wanted.contains(key)) {
                values.put(key, unescaped(parts.get(1)));
            }
        }
        return values;
    }

    /** A place in the file, for a message. */
    String line(String number) {
        return name + ", line " + number;
    }

    DaybreakException refusal(String reason) {
        return new DaybreakException(ErrorCode.BAD_FILE, name + " " + reason);
    }

    /** Hive and Spark write some characters of a value as {@code %3A}, but never a space as {@code +}. */
    private static String unescaped(String value) {
        return URLDecoder.decode(value.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }
}
