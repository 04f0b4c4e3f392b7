package dev.daybreak.dqc.rule;

import java.util.List;

/** What a check line says about a table. */
public sealed interface Directive permits Rule, Directive.AllowEmpty, Directive.Drift, Directive.AllowDrift {

    /** The directive as written. */
    String text();

    /** No rows is a normal result: there is no default {@code not_empty}, and metrics that need rows pass. */
    record AllowEmpty() implements Directive {
        @Override
        public String text() {
            return "allow_empty";
        }
    }

    /**
     * Columns must look as they did on earlier days.
     *
     * @param columns none for all of them, and for the rows as such
     */
    record Drift(String text, List<SqlFragment> columns, Level level) implements Directive {
        public Drift {
            columns = List.copyOf(columns);
        }
    }

    /** @param columns those that may change freely; none for the whole table */
    record AllowDrift(String text, List<SqlFragment> columns) implements Directive {
        public AllowDrift {
            columns = List.copyOf(columns);
        }
    }
}
