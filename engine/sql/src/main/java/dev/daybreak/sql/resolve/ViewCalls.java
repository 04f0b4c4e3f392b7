package dev.daybreak.sql.resolve;

import static java.util.Objects.requireNonNull;

import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.plan.View;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.Command;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.Node;
import dev.daybreak.sql.syntax.Query;
import dev.daybreak.sql.syntax.Routine;
import dev.daybreak.sql.syntax.TableExpression;
import dev.daybreak.sql.syntax.VariableType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Replaces one call of a view that has parameters with the view's query, in which the parameters stand for the call's
 * arguments.
 */
record ViewCalls(Environment environment) {
    Relation resolve(TableExpression.ViewCall call, View view) {
        Definition.CreateView definition = Views.definition(view);
        Routine routine = requireNonNull(definition.routine());
        RoutineTypes.requireCount(
                call.view().name(),
                routine.parameters().size(),
                call.arguments().size());
        Bindings arguments = Bindings.NONE;
        for (int i = 0; i < call.arguments().size(); i++) {
            Routine.Parameter parameter = routine.parameters().get(i);
            arguments = arguments.with(
                    "@" + parameter.name(), argument(parameter, call.arguments().get(i)));
        }
        Bindings given = arguments;
        return Views.inside(environment.context(), view, call, () -> body(definition, given));
    }

    /** The view's rows for NULLs and empty tables, which show its columns. Empty if those depend on the arguments. */
    Optional<Relation> withoutArguments(Definition.CreateView definition, Routine routine) {
        Bindings arguments = Bindings.NONE;
        for (Routine.Parameter parameter : routine.parameters()) {
            arguments = arguments.with("@" + parameter.name(), placeholder(parameter));
        }
        Bindings given = arguments;
        return RoutineTypes.withoutArguments(routine, () -> body(definition, given));
    }

    private Relation body(Definition.CreateView definition, Bindings arguments) {
        Bindings bindings = arguments;
        for (Command.Assign assign : RoutineTypes.body(requireNonNull(definition.routine()))) {
            Environment inside = environment.ofDefinition(bindings);
            bindings = bindings.with(
                    "@" + assign.name(),
                    assign instanceof Command.AssignTable rows
                            ? table(assign.name(), () -> inside.query(rows.query()))
                            : value(RoutineTypes.value(inside, assign), assign));
        }
        return environment.ofDefinition(bindings).query(definition.query());
    }

    private Bindings.Binding argument(Routine.Parameter parameter, Node written) {
        Environment caller = environment.ofDefinition(environment.bindings());
        if (parameter.type() instanceof VariableType.Table type) {
            return table(parameter.name(), () -> converted(caller.query(rowsOf(written)), type, written));
        }
        if (!(written instanceof Expression expression)) {
            throw written.error(
                    ErrorCode.TYPE_MISMATCH, "@" + parameter.name() + " takes a value, not a table or a column");
        }
        Expr value = caller.expressions(caller.noColumns(), Clause.perRow("the arguments of a view"))
                .resolve(expression);
        return value(
                RoutineTypes.converted(environment.context(), value, (VariableType.Value) parameter.type(), written),
                written);
    }

    private Bindings.Binding placeholder(Routine.Parameter parameter) {
        if (!(parameter.type() instanceof VariableType.Table type)) {
            return new Bindings.Computed(RoutineTypes.nullOf((VariableType.Value) parameter.type()));
        }
        List<Assignment> columns = new ArrayList<>();
        type.columns()
                .forEach(column -> columns.add(
                        environment.context().assign(column.name().value(), RoutineTypes.nullOf(column.value()))));
        if (type.rest() != null) {
            columns.add(environment.context().assign("*", RoutineTypes.nullOf(type.rest())));
        }
        return table(parameter.name(), () -> new Relation.Project(Relations.ONE_ROW, columns));
    }

    private static Query rowsOf(Node argument) {
        if (argument instanceof Expression.Subquery subquery) {
            return subquery.query();
        }
        if (argument instanceof Expression.Variable variable) {
            return Query.selectAll(new TableExpression.Variable(variable.span(), variable.name(), null));
        }
        if (argument instanceof TableExpression table) {
            return Query.selectAll(table);
        }
        throw argument.error(
                ErrorCode.TYPE_MISMATCH, "this argument must be a table, a variable or a query in brackets");
    }

    /** Columns match by position. Those that {@code *} stands for keep their own names. */
    private Relation converted(Relation rows, VariableType.Table type, Node written) {
        Context context = environment.context();
        List<Field> fields = rows.fields();
        int named = type.columns().size();
        if (fields.size() < named || (fields.size() > named && type.rest() == null)) {
            throw written.error(
                    ErrorCode.TYPE_MISMATCH,
                    "this table must have " + Relations.counted(named, "column") + ", not " + fields.size());
        }
        List<Assignment> columns = new ArrayList<>();
        for (Field field : fields) {
            VariableType.Member column = columns.size() < named
                    ? type.columns().get(columns.size())
                    : new VariableType.Member(new Name(written.span(), field.name()), requireNonNull(type.rest()));
            columns.add(context.assign(
                    column.name().value(), RoutineTypes.converted(context, field.ref(), column.value(), written)));
        }
        return new Relation.Project(rows, List.copyOf(columns));
    }

    private static Bindings.Binding value(Expr value, Node written) {
        if (Trees.hasVolatilePart(value)) {
            throw written.error(
                    ErrorCode.UNSUPPORTED, "a view's variable cannot hold a random value; pass it in a table");
        }
        return new Bindings.Computed(value);
    }

    /**
     * A table variable whose rows are resolved at once, as of the running statement, and then shared by all its uses.
     */
    private Bindings.Binding table(Name name, Supplier<Relation> rows) {
        Context context = environment.context();
        Query itself = Query.selectAll(new TableExpression.Variable(name.span(), name, null));
        Bindings.Table variable = new Bindings.Table(
                new Query.CommonTable(name.span(), name, List.of(), itself, false), context.variableInputs.script());
        context.shared(variable, name, rows);
        return variable;
    }
}
