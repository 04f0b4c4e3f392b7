package dev.daybreak.sql.plan;

import static dev.daybreak.sql.plan.Lists.mapped;

import dev.daybreak.sql.function.BoundFunction;
import dev.daybreak.sql.function.Closeness;
import dev.daybreak.sql.function.Mode;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An expression of a resolved plan, with a known type. Operands already have the types that their operator takes,
 * because the resolver makes every conversion a {@link Cast}. It also reduces the kinds of node: BETWEEN becomes two
 * comparisons, and arithmetic, LIKE and subscripts become calls.
 */
public sealed interface Expr {
    DataType type();

    /** This node over changed operands. Does not enter the relation of a {@link Subquery}. */
    default Expr mapOperands(UnaryOperator<Expr> change) {
        return this;
    }

    default List<Expr> operands() {
        List<Expr> operands = new ArrayList<>();
        mapOperands(operand -> {
            operands.add(operand);
            return operand;
        });
        return operands;
    }

    <R> R accept(Visitor<R> visitor);

    /** Has no defaults, so that a new case cannot be overlooked. */
    interface Visitor<R> {
        R visit(Constant node);

        R visit(Ref node);

        R visit(Cast node);

        R visit(Member node);

        R visit(Call node);

        R visit(Aggregation node);

        R visit(GroupingId node);

        R visit(Compare node);

        R visit(And node);

        R visit(Or node);

        R visit(Not node);

        R visit(IsNull node);

        R visit(In node);

        R visit(Case node);

        R visit(Lambda node);

        R visit(Subquery node);

        R visit(LatestPartition node);
    }

    /** A constant. Its value is null, a Boolean, Long, Double, BigDecimal, String, LocalDate or LocalDateTime. */
    record Constant(DataType type, @Nullable Object value) implements Expr {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** A field of the input or of an enclosing query, or a lambda's parameter. */
    record Ref(Field field) implements Expr {
        @Override
        public DataType type() {
            return field.type();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** A conversion. The mode says what becomes of a value that cannot be converted. */
    record Cast(Expr operand, DataType type, Mode mode) implements Expr {
        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Cast(change.apply(operand), type, mode);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** A member of a struct. */
    record Member(Expr struct, String name, DataType type) implements Expr {
        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Member(change.apply(struct), name, type);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** A scalar function or an operator of the catalogue. */
    record Call(BoundFunction function, List<Expr> arguments) implements Expr {
        @Override
        public DataType type() {
            return function.resultType();
        }

        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Call(function, mapped(arguments, change));
        }

        @Override
        public List<Expr> operands() {
            return arguments;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** An aggregate or window function. Without a window it stands only in {@link Relation.Aggregate}. */
    record Aggregation(
            BoundFunction function,
            List<Expr> arguments,
            boolean distinct,
            List<Ordering> order,
            Optional<Expr> filter,
            Optional<Over> over)
            implements Expr {
        @Override
        public DataType type() {
            return function.resultType();
        }

        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Aggregation(
                    function,
                    mapped(arguments, change),
                    distinct,
                    mapped(order, key -> key.map(change)),
                    filter.map(change),
                    over.map(window -> window.map(change)));
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /**
     * A number with one bit for each key, the last key lowest. A bit is set if the row's grouping set leaves that key
     * out.
     */
    record GroupingId(List<Expr> keys) implements Expr {
        @Override
        public DataType type() {
            return DataType.Primitive.BIGINT;
        }

        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new GroupingId(mapped(keys, change));
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** An expression whose value is true, false or NULL. */
    sealed interface Predicate extends Expr {
        @Override
        default DataType type() {
            return DataType.Primitive.BOOLEAN;
        }
    }

    record Compare(SqlComparison operator, Expr left, Expr right, Closeness closeness) implements Predicate {
        public Compare(SqlComparison operator, Expr left, Expr right) {
            this(operator, left, right, Closeness.SAME_KEY);
        }

        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Compare(operator, change.apply(left), change.apply(right), closeness);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record And(List<Expr> terms) implements Predicate {
        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new And(mapped(terms, change));
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Or(List<Expr> terms) implements Predicate {
        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Or(mapped(terms, change));
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Not(Expr operand) implements Predicate {
        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Not(change.apply(operand));
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record IsNull(Expr operand) implements Predicate {
        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new IsNull(change.apply(operand));
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record In(Expr operand, List<Expr> values) implements Predicate {
        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new In(change.apply(operand), mapped(values, change));
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** The result of the first condition that is true. The two lists have the same length. */
    record Case(List<Expr> conditions, List<Expr> results, Expr otherwise) implements Expr {
        @Override
        public DataType type() {
            return otherwise.type();
        }

        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Case(mapped(conditions, change), mapped(results, change), change.apply(otherwise));
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** An argument of a higher-order function. Its type is that of its body. */
    record Lambda(List<Field> parameters, Expr body) implements Expr {
        @Override
        public DataType type() {
            return body.type();
        }

        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Lambda(parameters, change.apply(body));
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** A query used as a value; it may refer to the fields around it. Only {@code IN} has probes, one a column. */
    record Subquery(Kind kind, List<Expr> probes, Relation relation) implements Expr {
        /** What is asked of the query's rows. */
        public enum Kind {
            SCALAR,
            EXISTS,
            IN
        }

        @Override
        public DataType type() {
            return kind == Kind.SCALAR ? relation.fields().get(0).type() : DataType.Primitive.BOOLEAN;
        }

        @Override
        public Expr mapOperands(UnaryOperator<Expr> change) {
            return new Subquery(kind, mapped(probes, change), relation);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** {@code MAX_PT} where only DDL is known. Against a warehouse it is a {@link Constant} instead. */
    record LatestPartition(TableName table) implements Expr {
        @Override
        public DataType type() {
            return DataType.Primitive.STRING;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }
}
