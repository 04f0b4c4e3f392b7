package dev.daybreak.sql.infer;

import dev.daybreak.sql.infer.Columns.Named;
import dev.daybreak.sql.infer.Variables.SqlFunction;
import dev.daybreak.sql.syntax.Command;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Literal;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.Node;
import dev.daybreak.sql.syntax.Routine;
import dev.daybreak.sql.syntax.TableExpression;
import dev.daybreak.sql.syntax.VariableType;
import dev.daybreak.sql.type.DataType;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Follows values and tables into variables, SQL functions and views with parameters, to gather clues about their types.
 * If a parameter declares a type, that is a clue about the argument. If it does not, the clues come from how the body
 * uses the parameter.
 */
record RoutineWalk(QueryWalk queries) {
    void assign(Command.Assign assign) {
        Variables variables = queries.variables();
        if (assign instanceof Command.AssignTable table) {
            Optional.ofNullable(table.type()).ifPresent(type -> variables.declare(assign.name(), type));
            Columns rows = queries.query(table.query(), queries.noColumns());
            giveRows(variables, assign.name(), rows, assign);
            if (rows.named().size() == 1) {
                // A query of one column may be meant as a value.
                Expression written = new Expression.Subquery(assign.span(), table.query());
                giveValue(variables, assign.name(), rows.named().get(0).value(), written);
            }
        } else if (assign instanceof Command.AssignValue scalar) {
            Optional.ofNullable(scalar.type())
                    .ifPresent(type -> variables.declare(assign.name(), new VariableType.Value(type)));
            giveValue(variables, assign.name(), scalar.value(), queries.noColumns());
        }
    }

    /** Goes through a body without arguments, since it needs its tables even if nobody calls it. */
    void define(Routine routine) {
        Variables inside = declared(routine, queries.variables());
        for (Routine.Parameter parameter : routine.parameters()) {
            if (parameter.type() instanceof VariableType.Table) {
                giveRows(inside, parameter.name(), Columns.OPAQUE, routine);
            } else {
                giveValue(inside, parameter.name(), new Literal.Null(routine.span()), queries.noColumns());
            }
        }
        body(routine, inside);
    }

    /** Empty unless the call is of an SQL function, or of a parameter that stands for one. */
    Optional<Value> call(Expression.Call call, Scope scope) {
        String name = call.name().last();
        if (name.startsWith("@")
                && queries.variables().typeOf(name.substring(1)) instanceof VariableType.Callable type
                && type.parameters().size() == call.arguments().size()) {
            Iterator<VariableType.Value> types = type.parameters().iterator();
            call.arguments()
                    .forEach(argument -> converted(queries.expressions(scope).value(argument), types.next(), argument));
            return Optional.of(converted(Value.UNKNOWN, type.result(), call));
        }
        return queries.variables()
                .function(name)
                .or(() -> queries.routines().function(name).map(routine -> new SqlFunction(routine, new Variables())))
                .filter(function -> function.routine().parameters().size()
                        == call.arguments().size())
                .map(function -> {
                    Routine routine = function.routine();
                    Variables inside = given(routine, function.around(), call.arguments(), scope);
                    return queries.routines()
                            .enter(() -> body(routine, inside)
                                    .variables()
                                    .value(routine.result().name()))
                            .orElse(Value.UNKNOWN);
                });
    }

    Columns rows(TableExpression.ViewCall call, Scope scope) {
        Definition.CreateView view = queries.routines().view(call.view().name()).orElse(null);
        Routine routine = view == null ? null : view.routine();
        if (view == null
                || routine == null
                || routine.parameters().size() != call.arguments().size()) {
            call.arguments().forEach(argument -> rowsOf(argument, scope));
            return Columns.OPAQUE;
        }
        Variables inside = given(routine, new Variables(), call.arguments(), scope);
        return queries.routines()
                .enter(() -> body(routine, inside).query(view.query(), queries.noColumns()))
                .map(rows -> queries.renamed(rows, view.columns()))
                .orElse(Columns.OPAQUE);
    }

    private QueryWalk body(Routine routine, Variables inside) {
        QueryWalk walk = queries.inside(inside);
        routine.body().forEach(new RoutineWalk(walk)::assign);
        return walk;
    }

    private static Variables declared(Routine routine, Variables around) {
        Variables inside = around.copy();
        inside.declare(routine.result().name(), routine.result().type());
        routine.parameters().forEach(parameter -> inside.declare(parameter.name(), parameter.type()));
        return inside;
    }

    private Variables given(Routine routine, Variables around, List<? extends Node> arguments, Scope scope) {
        Variables inside = declared(routine, around);
        Iterator<Routine.Parameter> parameters = routine.parameters().iterator();
        for (Node argument : arguments) {
            Routine.Parameter parameter = parameters.next();
            if (parameter.type() instanceof VariableType.Table) {
                giveRows(inside, parameter.name(), rowsOf(argument, scope), argument);
            } else if (argument instanceof Expression value) {
                // A bare name that is given for a function is no column.
                boolean isFunction = parameter.type() instanceof VariableType.Callable;
                giveValue(inside, parameter.name(), value, isFunction ? queries.noColumns() : scope);
            }
        }
        return inside;
    }

    private Columns rowsOf(Node argument, Scope scope) {
        if (argument instanceof TableExpression table) {
            return queries.from(table, scope);
        }
        if (argument instanceof Expression.Subquery subquery) {
            return queries.query(subquery.query(), scope);
        }
        queries.expressions(scope).follow(argument);
        return argument instanceof Expression.Variable variable
                ? queries.variables().table(variable.name())
                : Columns.OPAQUE;
    }

    private void giveValue(Variables variables, Name name, Expression written, Scope scope) {
        giveValue(variables, name, queries.expressions(scope).value(written), written);
    }

    private void giveValue(Variables variables, Name name, Value value, Expression written) {
        variables.assign(
                name,
                variables.typeOf(name.value()) instanceof VariableType.Value type
                        ? converted(value, type, written)
                        : value,
                queries.variables().writtenOut(written));
    }

    private void giveRows(Variables variables, Name name, Columns rows, Node place) {
        variables.assign(
                name,
                variables.typeOf(name.value()) instanceof VariableType.Table type
                        ? converted(rows, type, place)
                        : rows);
    }

    /** Columns match by position, and those that {@code *} stands for keep their names. */
    private Columns converted(Columns rows, VariableType.Table type, Node place) {
        Columns declared = new Columns(type.columns().stream()
                .<Columns.Part>map(
                        column -> new Named("", column.name().value(), converted(Value.UNKNOWN, column.value(), place)))
                .toList());
        int count = type.columns().size();
        var why = new Reason("by position", place);
        VariableType.Value further = type.rest();
        if (further == null) {
            return queries.choices().pair(declared, rows, why) ? leading(rows, type, declared, place) : declared;
        }
        if (rows.isOpaque()
                || rows.named().size() < count
                || (count > 0 && !rows.open().isEmpty())) {
            Columns rest = rows.without(declared.names());
            queries.choices().pair(declared.plus(new Columns(List.copyOf(rest.named()))), rows, why);
            return declared.plus(rest);
        }
        // A name that turns up later must join the further columns, and not take the place of a declared one.
        rows.named().stream()
                .limit(count)
                .flatMap(column -> Stream.ofNullable(column.value().column()))
                .forEach(Draft.Slot::noteRead);
        Columns rest = rows.without(rows.names().subList(0, count));
        return leading(rows, type, declared, place)
                .plus(rest.withValues(rest.named().stream()
                        .map(column -> converted(column.value(), further, place))
                        .toList()));
    }

    private static Columns leading(Columns rows, VariableType.Table type, Columns declared, Node place) {
        Iterator<Named> given = rows.named().iterator();
        return declared.withValues(type.columns().stream()
                .map(column -> converted(given.next().value(), column.value(), place))
                .toList());
    }

    private static Value converted(Value value, VariableType.Value declared, Node place) {
        DataType type = declared.type();
        if (type == null) {
            return value;
        }
        value.convertsTo(type, new Reason("given for this type", place));
        return Value.of(type);
    }
}
