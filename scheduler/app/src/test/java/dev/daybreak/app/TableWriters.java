package dev.daybreak.app;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMethodCall;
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
import java.util.stream.Collectors;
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
    private static final Pattern SQL_WRITE = Pattern.compile(
            "(?:(?:insert|merge)\\s+into|update|delete\\s+from|truncate|copy)\\s+(?:only\\s+|table\\s+)?\"?(\\w+)",
            Pattern.CASE_INSENSITIVE);

    private TableWriters() {}

    /** Every table has an entry, also one that nothing writes. */
    static Map<String, Set<String>> in(Iterable<JavaClass> classes) {
        Map<String, Set<String>> writers = new TreeMap<>();
        TABLES.forEach(table -> writers.put(table.getName(), new TreeSet<>()));
        for (JavaClass type : classes) {
            if (!type.getPackageName().startsWith("dev.daybreak.migrations")) {
                Stream.concat(writtenThroughJooq(type), writtenInSql(type))
                        .filter(writers::containsKey)
                        .forEach(table -> writers.get(table).add(type.getPackageName()));
            }
        }
        return writers;
    }

    /** Bytecode does not say which table a call is given, so a class that writes counts as writing all that it names. */
    private static Stream<String> writtenThroughJooq(JavaClass type) {
        if (type.getMethodCallsFromSelf().stream().noneMatch(TableWriters::isJooqWrite)) {
            return Stream.empty();
        }
        Set<String> named = Stream.concat(
                        type.getDirectDependenciesFromSelf().stream().map(used -> used.getTargetClass()),
                        type.getFieldAccessesFromSelf().stream()
                                .map(field -> field.getTarget().getRawType()))
                .map(JavaClass::getName)
                .collect(Collectors.toSet());
        return TABLES.stream()
                .filter(table -> named.contains(table.getClass().getName())
                        || named.contains(table.getRecordType().getName()))
                .map(Table::getName);
    }

    private static boolean isJooqWrite(JavaMethodCall call) {
        String owner = call.getTargetOwner().getPackageName();
        return (owner.startsWith("org.jooq") || owner.startsWith("dev.daybreak.migrations"))
                && JOOQ_WRITE.matcher(call.getName()).matches();
    }

    /** A class file holds its string constants as they are. */
    private static Stream<String> writtenInSql(JavaClass type) {
        try (InputStream file = type.getSource().orElseThrow().getUri().toURL().openStream()) {
            return SQL_WRITE
                    .matcher(new String(file.readAllBytes(), StandardCharsets.ISO_8859_1))
                    .results()
                    .map(write -> write.group(1).toLowerCase(Locale.ROOT));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
