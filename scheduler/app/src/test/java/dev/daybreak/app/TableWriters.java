package dev.daybreak.app;

import com.tngtech.archunit.core.domain.JavaClass;
import dev.daybreak.migrations.jooq.DefaultSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jooq.Table;

/** Finds out from compiled classes which packages write which tables of the state. */
final class TableWriters {
    private static final List<Table<?>> TABLES = DefaultSchema.DEFAULT_SCHEMA
            .tableStream()
            .filter(table -> !table.getTableType().isView())
            .toList();

    private static final Pattern JOOQ_WRITE =
            Pattern.compile("(batch|execute)?(?i:insert|update|delete|merge|store|truncate|load)\\w*");
    private static final String SQL_VERB =
            "(?i)(?:(?:insert|merge)\\s+into|update|delete\\s+from|truncate|copy)\\s+(?:only\\s+|table\\s+)?";
    private static final Pattern SQL_WRITE = Pattern.compile(SQL_VERB + "(?:\\w+\\.)?\"?(\\w+)");
    private static final Pattern TEMPLATED_WRITE = Pattern.compile(SQL_VERB + "\\{\\d");

    private TableWriters() {}

    /** Every table has an entry, also one that nothing writes. */
    static Map<String, Set<String>> in(Iterable<JavaClass> classes) {
        Map<String, Set<String>> writers = new TreeMap<>();
        TABLES.forEach(table -> writers.put(table.getName(), new TreeSet<>()));
        for (JavaClass type : classes) {
            if (!type.getPackageName().startsWith("dev.daybreak.migrations")) {
                String constants = constantsOf(type);
                Stream.concat(writtenThroughJooq(type, constants), writtenInSql(constants))
                        .filter(writers::containsKey)
                        .forEach(table -> writers.get(table).add(type.getPackageName()));
            }
        }
        return writers;
    }

    /**
     * Bytecode does not say which table a call is given. So a class that writes counts as writing every table that it
     * names, and all tables if it names none or makes one from a string.
     */
    private static Stream<String> writtenThroughJooq(JavaClass type, String constants) {
        List<String> calls = type.getCodeUnitAccessesFromSelf().stream()
                .filter(call -> call.getTargetOwner().getPackageName().matches("org.jooq.*|dev.daybreak.migrations.*"))
                .map(call -> call.getName())
                .toList();
        if (calls.stream().noneMatch(JOOQ_WRITE.asMatchPredicate())
                && !TEMPLATED_WRITE.matcher(constants).find()) {
            return Stream.empty();
        }
        List<Table<?>> named = TABLES.stream()
                .filter(table -> Stream.of(table.getClass(), table.getRecordType())
                        .anyMatch(generated ->
                                constants.contains("L" + generated.getName().replace('.', '/') + ";")))
                .toList();
        return (named.isEmpty() || calls.contains("table") ? TABLES : named)
                .stream().map(Table::getName);
    }

    private static Stream<String> writtenInSql(String constants) {
        return SQL_WRITE
                .matcher(constants)
                .results()
                .map(write -> write.group(1).toLowerCase(Locale.ROOT));
    }

    /** A class file holds its strings, and the names of the types that it uses, as plain text. */
    private static String constantsOf(JavaClass type) {
        try (InputStream file = type.getSource().orElseThrow().getUri().toURL().openStream()) {
            return new String(file.readAllBytes(), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
