package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.Node;
import dev.daybreak.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that an expression can name: those of one FROM clause, then those of the queries around it.
 *
 * @param hidden the columns of the right sides of semi and anti joins, kept to say why they cannot be named
 */
record Scope(List<Entry> entries, @Nullable Scope outer, List<Entry> hidden) {
    /**
     * One column.
     *
     * @param table the alias or name of its table, or empty
     * @param qualifiedOnly whether USING has merged it with another, which now answers to the bare name
     * @param inStar whether {@code *} stands for it too
     */
    record Entry(String table, String name, Expr value, boolean qualifiedOnly, boolean inStar) {
        Entry(String table, String name, Expr value, boolean qualifiedOnly) {
            this(table, name, value, qualifiedOnly, true);
        }

        static Entry outsideStar(String name, Expr value) {
            return new Entry("", name, value, false, false);
        }

        static Entry of(String table, Field field) {
            return new Entry(table, field.name(), field.ref(), false);
        }

        Entry merged() {
            return new Entry(table, name, value, true, inStar);
        }
    }

    /** A column, and the struct members that a reference names after it. */
    record Match(Expr value, List<Name> members) {}

    /** A table may be named with its project and schema. */
    private static final int LONGEST_QUALIFIER = 3;

    private static final String ONLY_IN_ON =
            " is the right side of a semi or anti join, which only ON can read; use JOIN to get its columns";

    Scope(List<Entry> entries, @Nullable Scope outer) {
        this(entries, outer, List.of());
    }

    static Scope of(String table, List<Field> fields, @Nullable Scope outer) {
        return new Scope(fields.stream().map(field -> Entry.of(table, field)).toList(), outer);
    }

    /** The columns of both scopes, side by side. */
    Scope plus(Scope other) {
        return new Scope(joined(entries, other.entries), outer, joined(hidden, other.hidden));
    }

    Scope hiding(Scope other) {
        return new Scope(entries, outer, joined(hidden, other.entries));
    }

    private static List<Entry> joined(List<Entry> first, List<Entry> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    Optional<Match> find(Expression.Column column) {
        Optional<Match> here = findHere(column);
        return here.isPresent() || outer == null ? here : outer.find(column);
    }

    /** The column of this FROM clause that a bare name means. */
    Expr column(Name name) {
        Expression.Column column = new Expression.Column(name.span(), List.of(name));
        return findHere(column).orElseThrow(() -> unknown(column, List.of())).value();
    }

    private Optional<Match> findHere(Expression.Column column) {
        List<Name> parts = column.parts();
        for (int at = Math.min(parts.size() - 1, LONGEST_QUALIFIER); at >= 0; at--) {
            List<Entry> found = named(
                    at == 0 ? "" : parts.get(at - 1).value(), parts.get(at).value());
            if (found.size() > 1) {
                throw column.error(ErrorCode.AMBIGUOUS_COLUMN, ambiguity(found));
            }
            if (found.size() == 1) {
                return Optional.of(new Match(found.get(0).value(), parts.subList(at + 1, parts.size())));
            }
        }
        return Optional.empty();
    }

    /** What {@code *} or {@code table.*} stands for. */
    List<Entry> star(@Nullable QualifiedName table, Node star) {
        List<Entry> found = entries.stream()
                .filter(entry -> table == null
                        ? entry.inStar() && !entry.qualifiedOnly()
                        : entry.table().equals(table.last()))
                .toList();
        if (found.isEmpty()) {
            throw table == null
                    ? star.error(ErrorCode.INVALID_STATEMENT, "* needs a FROM clause")
                    : table.error(ErrorCode.UNKNOWN_TABLE, noTable(table.last()));
        }
        return found;
    }

    /** The error for a column that {@link #find} did not. */
    DaybreakException unknown(Expression.Column column, Collection<String> aliases) {
        String name = column.last().value();
        if (column.parts().size() == 1) {
            if (hidden.stream().anyMatch(entry -> entry.name().equals(name))) {
                return column.error(ErrorCode.UNKNOWN_COLUMN, "no column " + name + ": its table" + ONLY_IN_ON);
            }
            List<String> known =
                    Stream.concat(visible().map(Entry::name), aliases.stream()).toList();
            return column.error(ErrorCode.UNKNOWN_COLUMN, "no column " + name + Suggestions.didYouMean(name, known));
        }
        String table = column.parts().get(column.parts().size() - 2).value();
        List<String> known = visible()
                .filter(entry -> entry.table().equals(table))
                .map(Entry::name)
                .toList();
        return column.error(
                ErrorCode.UNKNOWN_COLUMN,
                known.isEmpty()
                        ? "no column " + table + "." + name + ": " + noTable(table)
                        : "no column " + name + " in " + table + Suggestions.didYouMean(name, known));
    }

    /** The columns of this FROM clause that answer to a name; the table is empty for a bare name. */
    List<Entry> named(String table, String name) {
        List<Entry> found = new ArrayList<>(1);
        for (Entry entry : entries) {
            if (entry.name().equals(name)
                    && (table.isEmpty() ? !entry.qualifiedOnly() : entry.table().equals(table))) {
                found.add(entry);
            }
        }
        return found;
    }

    private Stream<Entry> visible() {
        return outer == null ? entries.stream() : Stream.concat(entries.stream(), outer.visible());
    }

    private String noTable(String table) {
        if (hidden.stream().anyMatch(entry -> entry.table().equals(table))) {
            return table + ONLY_IN_ON;
        }
        List<String> known =
                visible().map(Entry::table).filter(name -> !name.isEmpty()).toList();
        return "no table or alias " + table + " here" + Suggestions.didYouMean(table, known);
    }

    private static String ambiguity(List<Entry> found) {
        String name = found.get(0).name();
        List<String> choices = found.stream()
                .map(entry -> entry.table().isEmpty() ? name : entry.table() + "." + name)
                .distinct()
                .toList();
        return choices.size() == 1
                ? "there are " + found.size() + " columns called " + choices.get(0) + "; give them different aliases"
                : "column " + name + " is ambiguous: it could be " + String.join(" or ", choices);
    }
}
