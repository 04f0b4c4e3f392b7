package dev.daybreak.sql.table;

import dev.daybreak.sql.type.DataType;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** A column of a table or a result. Its name is in lower case; its comment may be empty. */
public record Column(String name, DataType type, String comment, Rules rules) {
    /**
     * What a table asks of the values written to a column.
     *
     * @param key whether it is part of the primary key
     * @param defaultSql what a write that leaves the column out gives it; empty for NULL
     */
    public record Rules(boolean notNull, boolean key, String defaultSql) {
        public static final Rules NONE = new Rules(false, false, "");
    }

    public Column {
        name = name.toLowerCase(Locale.ROOT);
        rules = Objects.requireNonNullElse(rules, Rules.NONE);
    }

    public Column(String name, DataType type, String comment) {
        this(name, type, comment, Rules.NONE);
    }

    public Column(String name, DataType type) {
        this(name, type, "");
    }

    /** The columns with only their names and types, which are all that the stored rows depend on. */
    public static List<Column> bare(List<Column> columns) {
        return columns.stream()
                .map(column -> new Column(column.name, column.type))
                .toList();
    }

    public Column with(Rules other) {
        return new Column(name, type, comment, other);
    }
}
