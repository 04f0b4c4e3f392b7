package dev.daybreak.sql.table;

import java.util.Comparator;
import java.util.Locale;

/**
 * A table's identity, in lower case. Make one from a script's spelling with {@link ProjectNames}.
 *
 * @param namespace empty for the project's own tables
 */
public record TableName(String namespace, String name) implements Comparable<TableName> {
    private static final String UNLOAD = "unload:";

    private static final Comparator<TableName> ORDER =
            Comparator.comparing(TableName::namespace).thenComparing(TableName::name);

    public TableName {
        namespace = namespace.toLowerCase(Locale.ROOT);
        name = name.toLowerCase(Locale.ROOT);
    }

    /** Reads what {@link #toString()} wrote. */
    public static TableName of(String text) {
        int dot = text.lastIndexOf('.');
        return new TableName(dot < 0 ? "" : text.substring(0, dot), text.substring(dot + 1));
    }

    /** What an UNLOAD writes goes by a name that no table can have. */
    public static TableName ofUnload(String destination) {
        return new TableName("", UNLOAD + destination);
    }

    public boolean isUnload() {
        return name.startsWith(UNLOAD);
    }

    @Override
    public int compareTo(TableName other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return namespace.isEmpty() ? name : namespace + "." + name;
    }
}
