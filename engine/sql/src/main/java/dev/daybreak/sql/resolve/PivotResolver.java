package dev.daybreak.sql.resolve;

import static java.util.stream.Collectors.joining;

import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Conditions;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.SqlComparison;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.Literal;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.Node;
import dev.daybreak.sql.syntax.SelectItem;
import dev.daybreak.sql.syntax.TableExpression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Resolves PIVOT as an aggregation with filters, and UNPIVOT as a table function. */
record PivotResolver(Environment environment, ScopedRelation input) {
    /** The columns that PIVOT does not mention are its keys. */
    Relation pivot(TableExpression.Pivot pivot) {
        Context context = environment.context();
        List<Expr> axes = columns(pivot.axes());
        List<Expr> conditions =
                pivot.cells().stream().map(cell -> condition(axes, cell)).toList();
        Set<Field> used = new HashSet<>();
        axes.forEach(axis -> used.addAll(Trees.freeFields(axis)));
        List<SelectedColumn> cells = new ArrayList<>();
        for (int i = 0; i < pivot.aggregates().size(); i++) {
            SelectItem.Value written = pivot.aggregates().get(i);
            Expr.Aggregation call = aggregate(written);
            used.addAll(Trees.freeFields(call));
            String suffix = written.aliases().isEmpty()
                    ? pivot.aggregates().size() == 1 ? "" : "_" + SelectedColumn.defaultName(i)
                    : "_" + written.aliases().get(0);
            for (int cell = 0; cell < conditions.size(); cell++) {
                Expr filter = Conditions.all(Stream.concat(call.filter().stream(), Stream.of(conditions.get(cell)))
                        .toList());
                Expr value = new Expr.Aggregation(
                        call.function(),
                        call.arguments(),
                        call.distinct(),
                        call.order(),
                        Optional.of(filter),
                        Optional.empty());
                cells.add(new SelectedColumn(name(pivot.cells().get(cell), cell) + suffix, value, written));
            }
        }
        List<SelectedColumn> keys = others(used, pivot);
        List<Expr> keyValues =
                keys.stream().map(SelectedColumn::value).distinct().toList();
        Grouping grouping =
                new Grouping(context, input.relation(), new GroupKeys(keyValues, List.of(keyValues), Map.of()), pivot);
        List<Assignment> columns = Stream.concat(keys.stream(), cells.stream())
                .map(output -> context.assign(output.name(), grouping.restate(output)))
                .toList();
        return new Relation.Project(grouping.relation(), columns);
    }

    Relation unpivot(TableExpression.Unpivot unpivot) {
        Context context = environment.context();
        Set<Field> used = new HashSet<>();
        List<Expr> rows = new ArrayList<>();
        for (TableExpression.Unpivot.Group group : unpivot.groups()) {
            List<Expr> values = columns(group.columns());
            values.forEach(value -> used.addAll(Trees.freeFields(value)));
            List<Expr> labels = group.labels().isEmpty()
                    ? List.of(Literals.text(
                            group.columns().stream().map(Name::value).collect(joining("_"))))
                    : expressions(Clause.perRow("UNPIVOT")).resolveAll(group.labels());
            if (values.size() != unpivot.values().size()
                    || labels.size() != unpivot.labels().size()) {
                throw group.error(
                        ErrorCode.INVALID_STATEMENT,
                        "each entry of this UNPIVOT needs %s and %s"
                                .formatted(
                                        Relations.counted(unpivot.values().size(), "column"),
                                        Relations.counted(unpivot.labels().size(), "label")));
            }
            rows.add(Binder.call(
                    context,
                    "struct",
                    Stream.concat(labels.stream(), values.stream()).toList(),
                    group));
        }
        List<Name> names = Stream.concat(unpivot.labels().stream(), unpivot.values().stream())
                .toList();
        Generator generator = Generator.of(context, Binder.call(context, "array", rows, unpivot), names, "UNPIVOT");
        Relation generated = generator.over(input.relation(), false);
        if (unpivot.excludeNulls()) {
            generated = new Relation.Filter(
                    generated,
                    Conditions.any(generator.fields().stream()
                            .skip(unpivot.labels().size())
                            .<Expr>map(field -> new Expr.Not(new Expr.IsNull(field.ref())))
                            .toList()));
        }
        return new Relation.Project(
                generated,
                Stream.concat(
                                others(used, unpivot).stream()
                                        .map(output -> context.assign(output.name(), output.value())),
                                generator.fields().stream().map(Assignment::keep))
                        .toList());
    }

    private Expr.Aggregation aggregate(SelectItem.Value written) {
        Clause clause = new Clause("PIVOT", true, false, Aliases.NONE, List.of());
        if (expressions(clause).resolve(written.expression()) instanceof Expr.Aggregation call) {
            return call;
        }
        throw written.error(
                ErrorCode.INVALID_STATEMENT, "PIVOT takes calls of aggregate functions, such as sum(amount)");
    }

    private Expr condition(List<Expr> axes, SelectItem.Value cell) {
        PredicateResolver predicates =
                expressions(Clause.perRow("the values of PIVOT")).predicates();
        return predicates.rowsEqual(SqlComparison.EQUAL, axes, predicates.row(cell.expression()), cell);
    }

    /** A literal names its column as it is written, quotes included. */
    private static String name(SelectItem.Value cell, int index) {
        if (!cell.aliases().isEmpty()) {
            return cell.aliases().get(0).value();
        }
        return cell.expression() instanceof Literal literal
                ? literal.span().text().toLowerCase(Locale.ROOT)
                : SelectedColumn.defaultName(index);
    }

    private List<SelectedColumn> others(Set<Field> used, Node written) {
        return input.scope().star(null, written).stream()
                .filter(column -> Collections.disjoint(Trees.freeFields(column.value()), used))
                .map(column -> new SelectedColumn(column.name(), column.value(), written))
                .toList();
    }

    private List<Expr> columns(List<Name> names) {
        return names.stream().map(input.scope()::column).toList();
    }

    private ExpressionResolver expressions(Clause clause) {
        return environment.expressions(input.scope(), clause);
    }
}
