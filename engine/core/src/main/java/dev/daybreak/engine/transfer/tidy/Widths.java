package dev.daybreak.engine.transfer.tidy;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks that all rows of one export have the same number of fields. An extra delimiter at the end is allowed if only
 * the header has it, or if all the rows do.
 */
public final class Widths {
    private final List<String> labels;
    private final TableRules rules;
    private @Nullable Row first;
    private int expected;

    Widths(List<String> labels, TableRules rules) {
        this.labels = labels;
        this.rules = rules;
    }

    /** The first row shows whether empty labels at the header's end stand over columns. */
    public static int expected(List<String> labels, int ofFirstRow) {
        int width = labels.size();
        while (width > Math.max(1, ofFirstRow) && labels.get(width - 1).isBlank()) {
            width--;
        }
        return width;
    }

    void check(Row row) {
        if (first == null) {
            first = row;
            expected = expected(labels, row.width());
        }
        if (row.width() < expected) {
            throw misfit(row, Integer.toString(row.width()));
        }
        for (int column = expected; column < row.width(); column++) {
            if (!row.text(column).isEmpty()) {
                throw misfit(row, "more; a value that holds the delimiter needs quotes");
            }
        }
        // A delimiter inside a value pushes an empty last field out, which then looks like a delimiter at the end.
        if (row.width() != first.width() && !rules.allowTrailingDelimiters()) {
            throw rules.faults()
                    .at(
                            row.line(),
                            ("this row has %s fields and the one in line %s has %s; a value that holds the delimiter needs quotes,"
                                            + " but if some rows only end in one, set 'allow.trailing.delimiters'='true'")
                                    .formatted(row.width(), first.line(), first.width()));
        }
    }

    private RuntimeException misfit(Row row, String found) {
        String delimiter = rules.delimiter().replace("\t", "\\t").replace("\u0001", "\\001");
        return rules.faults()
                .at(
                        row.line(),
                        "expected %s fields separated by '%s', but found %s".formatted(expected, delimiter, found));
    }
}
