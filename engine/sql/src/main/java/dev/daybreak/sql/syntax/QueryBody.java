package dev.daybreak.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a query that gives its rows, without WITH, ORDER BY and LIMIT: a SELECT, a set operation or VALUES. A
 * nested {@link Query} is also a body, so that it can keep such clauses of its own.
 */
public sealed interface QueryBody extends Node
        permits Query, QueryBody.Select, QueryBody.SetOperation, QueryBody.Values {
    <R> R accept(Visitor<R> visitor);

    interface Visitor<R> {
        R visit(Select node);

        R visit(SetOperation node);

        R visit(Values node);

        R visit(Query node);
    }

    record Select(
            Span span,
            List<Hint> hints,
            boolean distinct,
            List<SelectItem> items,
            @Nullable TableExpression from,
            @Nullable Expression where,
            @Nullable GroupBy groupBy,
            @Nullable Expression having,
            List<NamedWindow> windows,
            @Nullable Expression qualify)
            implements QueryBody {
        public Select {
            hints = List.copyOf(hints);
            items = List.copyOf(items);
            windows = List.copyOf(windows);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** Two or more operands of one operator, applied left to right and kept flat. MINUS arrives as EXCEPT. */
    record SetOperation(Span span, SetOperator operator, boolean all, List<QueryBody> operands) implements QueryBody {
        public SetOperation {
            operands = List.copyOf(operands);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** Literal rows, with columns named {@code _c0}, {@code _c1} and so on. */
    record Values(Span span, List<List<Expression>> rows) implements QueryBody {
        public Values {
            rows = List.copyOf(rows);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }

    record NamedWindow(Span span, Name name, Window window) implements Node {}
}
