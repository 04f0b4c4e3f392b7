package dev.daybreak.sql.print;

import java.util.ArrayList;
import java.util.List;

/**
 * One SELECT under construction. Several operators of a plan can add their clauses to the same block, as long as they
 * come in the order in which SQL evaluates clauses. Otherwise the printer wraps the block in a new one.
 */
final class SelectBlock {
    /** The clauses, in the order in which they take effect. */
    enum Stage {
        FROM,
        WHERE,
        SELECT,
        ORDER,
        LIMIT
    }

    private final String from;
    private final List<String> clauses = new ArrayList<>();
    private List<String> values;
    private Stage stage = Stage.FROM;

    /**
     * Starts a block that selects its input's fields.
     *
     * @param from empty for a SELECT without FROM
     */
    SelectBlock(String from, List<String> fields) {
        this.from = from;
        this.values = fields;
    }

    boolean isPast(Stage limit) {
        return stage.compareTo(limit) > 0;
    }

    String from() {
        return from;
    }

    List<String> values() {
        return values;
    }

    SelectBlock select(List<String> selected) {
        values = selected;
        return reach(Stage.SELECT);
    }

    SelectBlock add(Stage reached, String clause) {
        if (!clause.isEmpty()) {
            clauses.add(clause);
        }
        return reach(reached);
    }

    /** The whole SELECT, with its values under these names. */
    String sql(List<String> names) {
        List<String> items = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            String value = values.get(i);
            items.add(value.equals(names.get(i)) ? value : value + " AS " + names.get(i));
        }
        StringBuilder sql = new StringBuilder("SELECT ").append(items.isEmpty() ? "1" : String.join(", ", items));
        if (!from.isEmpty()) {
            sql.append("\nFROM ").append(from);
        }
        clauses.forEach(clause -> sql.append('\n').append(clause));
        return sql.toString();
    }

    private SelectBlock reach(Stage reached) {
        if (!isPast(reached)) {
            stage = reached;
        }
        return this;
    }
}
