package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.syntax.Command;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.Query;
import dev.daybreak.sql.syntax.Routine;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.VariableType;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.type.DataType;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The WITH entries and {@code @variables} in force at some point of a script. Each remembers the bindings under which
 * it was defined, so a name that is defined again may build on its earlier meaning.
 */
final class Bindings {
    static final Bindings NONE = new Bindings("", null, null);

    /** What a name stands for. */
    sealed interface Binding {}

    /** A named query. */
    record Table(Query.CommonTable entry, Bindings around) implements Binding {}

    /** A scalar variable. */
    record Value(Expression expression, @Nullable DataType type, Bindings around) implements Binding {}

    /** A value in the body of an SQL function or a view, which has been resolved where it was given. */
    record Computed(Expr value) implements Binding {}

    /** A temporary SQL function. */
    record SqlFunction(Routine routine, Bindings around) implements Binding {}

    /** A function that was given as an argument: its name, or an anonymous one. */
    record Callable(VariableType.Callable type, Expression function, Bindings around) implements Binding {}

    /** A variable whose meaning depends on a branch that only a run can choose. */
    record Undecided() implements Binding {}

    /** A recursive WITH entry as its own step sees it. */
    record LastRound(int recursion, List<Field> columns) implements Binding {}

    /** No meaning of a name, but a write that came after the variables before it. */
    record Written(TableName table, PartitionFilter partitions) implements Binding {}

    private final String name;
    private final @Nullable Binding binding;
    private final @Nullable Bindings earlier;

    private Bindings(String name, @Nullable Binding binding, @Nullable Bindings earlier) {
        this.name = name;
        this.binding = binding;
        this.earlier = earlier;
    }

    Bindings with(String key, Binding meaning) {
        return new Bindings(key, meaning, this);
    }

    /** These bindings, and the variable that the statement assigns, if any. */
    Bindings after(Statement statement) {
        if (statement instanceof Command.AssignTable assign) {
            Query.CommonTable entry =
                    new Query.CommonTable(assign.span(), assign.name(), List.of(), assign.query(), false);
            return with("@" + assign.name(), new Table(entry, this));
        }
        if (statement instanceof Command.AssignValue assign) {
            return with("@" + assign.name(), new Value(assign.value(), assign.type(), this));
        }
        if (statement instanceof Command.DefineFunction define) {
            return with(SqlFunctions.key(define.name().value()), new SqlFunction(define.routine(), this));
        }
        return this;
    }

    /** These bindings and the writes, which matter only once there is a variable. */
    Bindings after(List<Written> writes) {
        Bindings later = this;
        for (Written write : this == NONE ? List.<Written>of() : writes) {
            later = later.with("", write);
        }
        return later;
    }

    /** The writes that these bindings have seen and the earlier ones have not. */
    List<Written> writesSince(Bindings before) {
        return chain().takeWhile(link -> link != before)
                .flatMap(link -> link.binding instanceof Written write ? Stream.of(write) : Stream.empty())
                .toList();
    }

    /** Whether this very binding is among these, even if its name has since been given to another. */
    @SuppressWarnings("ReferenceEquality")
    boolean holds(Binding sought) {
        return chain().anyMatch(link -> link.binding == sought);
    }

    Optional<Binding> find(String key) {
        for (Bindings link = this; link != null; link = link.earlier) {
            if (link.name.equals(key)) {
                return Optional.ofNullable(link.binding);
            }
        }
        return Optional.empty();
    }

    /** What {@code @name} stands for. */
    Binding variable(Name variable) {
        String key = "@" + variable.value();
        if (find(key).orElse(null) instanceof Undecided) {
            throw new UnknownDefinition();
        }
        return find(key)
                .orElseThrow(() -> variable.error(
                        ErrorCode.UNDEFINED_VARIABLE, "no variable " + key + Suggestions.didYouMean(key, names())));
    }

    List<String> names() {
        return chain().map(link -> link.name).filter(key -> !key.isEmpty()).toList();
    }

    private Stream<Bindings> chain() {
        return Stream.iterate(this, link -> link != NONE, link -> Objects.requireNonNull(link.earlier));
    }
}
