package dev.daybreak.dqc.rule;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** One number that describes a set of rows. */
public record Metric(Kind kind, List<SqlFragment> arguments) implements Operand {

    public static final Metric ROW_COUNT = new Metric(Kind.ROW_COUNT, List.of());

    public Metric {
        arguments = List.copyOf(arguments);
    }

    /** The ways to get a number from rows. */
    public enum Kind {
        ROW_COUNT,
        SIZE_BYTES,
        /** Rows in which any of the arguments is NULL. */
        NULL_COUNT,
        NULL_RATE,
        /** Rows that repeat the key of another row. As in SQL's UNIQUE, a key with a NULL repeats nothing. */
        DUPLICATE_COUNT,
        DUPLICATE_RATE,
        /** Rows for which the argument is false or NULL. */
        VIOLATION_COUNT,
        VIOLATION_RATE,
        /** Rows whose key is missing elsewhere. The key comes first, then as many table columns or one query. */
        ORPHAN_COUNT,
        /** Any aggregate expression. */
        AGGREGATE,
        /** A parenthesised query that returns one number. */
        QUERY;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        /** Whether there is a value for each group of rows. */
        public boolean groupable() {
            return this != SIZE_BYTES && this != QUERY;
        }

        /** Whether values are shares of the rows, which read best as percentages. */
        public boolean isRate() {
            return this == NULL_RATE || this == DUPLICATE_RATE || this == VIOLATION_RATE;
        }

        /** Whether a row counts by its likeness to others, which need not have come with the same run. */
        public boolean countsDuplicates() {
            return this == DUPLICATE_COUNT || this == DUPLICATE_RATE;
        }

        /** Whether a row offends by a condition of the rule's own. */
        public boolean countsViolations() {
            return this == VIOLATION_COUNT || this == VIOLATION_RATE;
        }

        /** Whether the metric counts offending rows. Finding none among no rows proves nothing, so it is then NULL. */
        public boolean countsOffenders() {
            return isRate()
                    || this == NULL_COUNT
                    || this == DUPLICATE_COUNT
                    || this == VIOLATION_COUNT
                    || this == ORPHAN_COUNT;
        }
    }

    /** Whether the metric is the number of rows, which is 0 rather than unknown for an absent group. */
    public boolean countsRows() {
        return kind == Kind.ROW_COUNT || key().equals("count(*)") || key().equals("count(1)");
    }

    /** Whether the value can depend on anything but the checked rows. */
    public boolean readsTables() {
        return kind == Kind.ORPHAN_COUNT || arguments.stream().anyMatch(SqlFragment::hasQuery);
    }

    /** The metric as messages name it. */
    public String label() {
        return spell(SqlFragment::text, ", ");
    }

    String key() {
        return spell(SqlFragment::canonical, ",");
    }

    private String spell(Function<SqlFragment, String> spelling, String separator) {
        String list = arguments.stream().map(spelling).collect(joining(separator));
        if (kind == Kind.AGGREGATE || kind == Kind.QUERY) {
            return list;
        }
        return arguments.isEmpty() ? kind.word() : kind.word() + "(" + list + ")";
    }
}
