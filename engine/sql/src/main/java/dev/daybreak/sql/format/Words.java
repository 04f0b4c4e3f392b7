package dev.daybreak.sql.format;

import static java.util.stream.Collectors.joining;

import dev.daybreak.sql.parse.Keywords;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.QualifiedName;
import dev.daybreak.sql.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The smallest parts of SQL text: names, strings, types and optional clauses. */
final class Words {
    private static final Pattern PLAIN_NAME = Pattern.compile("(?!current_(date|timestamp)$)[\\p{L}_][\\p{L}\\d_]*");

    private Words() {}

    static String name(Name name) {
        return name(name.value());
    }

    static String name(String name) {
        return PLAIN_NAME.matcher(name).matches() && !Keywords.isReserved(name) ? name : backquoted(name);
    }

    static String backquoted(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    static String qualified(QualifiedName name) {
        return name.parts().stream().map(Words::name).collect(joining("."));
    }

    /** In brackets; nothing if there are none. */
    static String names(List<Name> names) {
        return names.isEmpty() ? "" : "(" + list(names, Words::name) + ")";
    }

    static String string(String value) {
        String escaped = value.replace("\\", "\\\\")
                .replace("'", "\\'")
                .replace("\n", "\\n")
                .replace("\r", "\\r")
                .replace("${", "\\${");
        return "'" + escaped + "'";
    }

    static String type(DataType type) {
        if (type instanceof DataType.ArrayType array) {
            return "ARRAY<" + type(array.element()) + ">";
        }
        if (type instanceof DataType.MapType map) {
            return "MAP<" + type(map.key()) + ", " + type(map.value()) + ">";
        }
        return type instanceof DataType.StructType struct
                ? "STRUCT<" + list(struct.fields(), field -> name(field.name()) + ":" + type(field.type())) + ">"
                : type.toString();
    }

    /** {@code LEFT_SEMI} as {@code LEFT SEMI}. */
    static String keyword(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }

    /** The parts that are not empty, with blanks between. */
    static String join(String... parts) {
        return Stream.of(parts).filter(part -> !part.isEmpty()).collect(joining(" "));
    }

    static String when(boolean present, String text) {
        return present ? text : "";
    }

    static <T> String clause(String keyword, @Nullable T part, Function<T, String> format) {
        return part == null ? "" : join(keyword, format.apply(part));
    }

    static <T> String listClause(String keyword, List<T> parts, Function<T, String> format) {
        return parts.isEmpty() ? "" : join(keyword, list(parts, format));
    }

    static <T> String list(List<T> parts, Function<T, String> format) {
        return separated(", ", parts, format);
    }

    /** A loop and not a stream, because formatting recurses through it. */
    static <T> String separated(String separator, List<T> parts, Function<T, String> format) {
        List<String> texts = new ArrayList<>();
        for (T part : parts) {
            texts.add(format.apply(part));
        }
        return String.join(separator, texts);
    }
}
