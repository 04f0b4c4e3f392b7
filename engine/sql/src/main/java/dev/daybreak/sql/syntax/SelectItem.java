package dev.daybreak.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of a select list. */
public sealed interface SelectItem extends Node {
    <R> R accept(Visitor<R> visitor);

    interface Visitor<R> {
        R visit(Value node);

        R visit(All node);
    }

    /** A value. It has no alias, one, or several when a table function fills them: {@code explode(m) AS (k, v)}. */
    record Value(Span span, Expression expression, List<Name> aliases) implements SelectItem {
        public Value {
            aliases = List.copyOf(aliases);
        }

        /** A backquoted name with signs of a regular expression stands for the names that match, if no column has it. */
        public boolean mayBePattern() {
            return aliases.isEmpty()
                    && expression instanceof Expression.Column column
                    && column.last().value().chars().anyMatch(sign -> "*+?|[".indexOf(sign) >= 0);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** {@code [t.]* [EXCEPT (columns)] [REPLACE (value AS column, ...)]}. */
    record All(Span span, @Nullable QualifiedName table, List<Name> except, List<Value> replace) implements SelectItem {
        public All {
            except = List.copyOf(except);
            replace = List.copyOf(replace);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }
}
