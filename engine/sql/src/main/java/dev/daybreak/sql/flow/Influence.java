package dev.daybreak.sql.flow;

import java.util.Locale;

/** A column that a result depends on, and whether it supplies values or only decides which rows there are. */
public record Influence(TableColumn source, Use use) {
    public enum Use {
        /** The result is computed from its values. */
        VALUE,
        /** It only chooses, joins, groups or orders rows. */
        FILTER;

        /** The use along a path, which carries a value only if each of its steps does. */
        public Use then(Use next) {
            return this == VALUE ? next : FILTER;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Influence then(Use next) {
        return new Influence(source, use.then(next));
    }
}
