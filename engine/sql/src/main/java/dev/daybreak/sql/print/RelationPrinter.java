package dev.daybreak.sql.print;

import static dev.daybreak.sql.function.Dialect.DUCKDB;
import static java.util.stream.Collectors.joining;

import dev.daybreak.sql.function.Dialect;
import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Conditions;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Lists;
import dev.daybreak.sql.plan.Ordering;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.print.SelectBlock.Stage;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Prints one statement. Every field has a name of its own, so nothing is qualified and no name can capture another.
 * The nesting that results is of plain projections, through which engines push filters and reorder joins freely.
 */
final class RelationPrinter implements Relation.Visitor<SelectBlock> {
    private final Dialect dialect;
    private final Function<Relation.Scan, String> scanSql;
    private final ExprPrinter expressions;
    private final Map<Integer, Integer> mentions = new HashMap<>();
    private final Map<Integer, String> commonTables = new LinkedHashMap<>();
    private boolean recursive;
    private int aliases;

    RelationPrinter(
            Dialect dialect, Function<Relation.Scan, String> scanSql, Function<Field, Optional<BigDecimal>> largest) {
        this.dialect = dialect;
        this.scanSql = scanSql;
        this.expressions = new ExprPrinter(dialect, this::query, largest);
    }

    String statement(Relation root) {
        Trees.walk(root, relation -> {
            if (relation instanceof Relation.Shared shared) {
                mentions.merge(shared.id(), 1, Integer::sum);
            }
        });
        List<String> names =
                root.fields().stream().map(field -> dialect.quote(field.name())).toList();
        String query = root.accept(this).sql(names);
        String with = recursive ? "WITH RECURSIVE " : "WITH ";
        return commonTables.isEmpty() ? query : with + String.join(",\n", commonTables.values()) + "\n" + query;
    }

    @Override
    public SelectBlock visit(Relation.Scan scan) {
        List<String> columns = scan.table().allColumns().stream()
                .map(column -> dialect.quote(column.name()))
                .toList();
        return new SelectBlock(scanSql.apply(scan) + " AS " + alias(), columns).select(columns);
    }

    @Override
    public SelectBlock visit(Relation.Values values) {
        if (values.rows().size() == 1) {
            return new SelectBlock("", List.of()).select(print(values.rows().get(0)));
        }
        List<String> names = names(values.fields());
        if (dialect == Dialect.SPARK
                && !values.rows().stream().flatMap(List::stream).allMatch(Expr.Constant.class::isInstance)) {
            // Spark's VALUES takes only what it can fold, which leaves out lambdas and raised errors.
            String selects = values.rows().stream()
                    .map(row -> "SELECT " + String.join(", ", print(row)))
                    .collect(joining("\nUNION ALL "));
            return new SelectBlock("(" + selects + ") AS " + alias() + tuple(names), names);
        }
        String rows = values.rows().stream().map(row -> tuple(print(row))).collect(joining(", "));
        return new SelectBlock("(VALUES " + rows + ") AS " + alias() + tuple(names), names);
    }

    @Override
    public SelectBlock visit(Relation.Shared shared) {
        if (mentions.getOrDefault(shared.id(), 1) == 1) {
            SelectBlock body = shared.body().accept(this);
            return body.select(body.values());
        }
        String name = dialect.quote("with#" + shared.id());
        if (!commonTables.containsKey(shared.id())) {
            String body = query(shared.body());
            commonTables.put(shared.id(), name + " AS (" + body + ")");
        }
        List<String> columns = names(shared.body().fields());
        return new SelectBlock(name + " AS " + alias(), columns).select(columns);
    }

    @Override
    public SelectBlock visit(Relation.Project project) {
        List<Expr> values = project.columns().stream().map(Assignment::value).toList();
        List<Field> inputFields = project.input().fields();
        // Picking no field at all from an aggregate's block would lose the aggregation, and with it the number of rows.
        if (!values.isEmpty() && values.stream().allMatch(value -> value instanceof Expr.Ref)) {
            // Picking fields in the input's own block keeps its ORDER BY on the outermost SELECT.
            Map<Expr, Integer> places = new HashMap<>();
            inputFields.forEach(field -> places.putIfAbsent(field.ref(), places.size()));
            boolean drawsAgain = Set.copyOf(values).size() < values.size() && Trees.isVolatile(project.input());
            if (places.size() == inputFields.size() && places.keySet().containsAll(values) && !drawsAgain) {
                return picked(project.input(), values.stream().map(places::get).toList());
            }
        }
        return upTo(Stage.WHERE, project.input()).select(print(values));
    }

    @Override
    public SelectBlock visit(Relation.Filter filter) {
        return upTo(Stage.FROM, filter.input()).add(Stage.WHERE, "WHERE " + expressions.condition(filter.condition()));
    }

    /** DuckDB shares every hash table among its threads, and picks the small side itself. */
    @Override
    public SelectBlock visit(Relation.Broadcast broadcast) {
        if (dialect == Dialect.DUCKDB) {
            return broadcast.input().accept(this);
        }
        String hinted = "SELECT /*+ BROADCAST(small) */ * FROM (" + query(broadcast.input()) + ") AS small";
        return new SelectBlock("(" + hinted + ") AS " + alias(), names(broadcast.fields()));
    }

    /** Whoever runs the plan puts the stored rows in its place first. What is left here is only shown. */
    @Override
    public SelectBlock visit(Relation.Once once) {
        return once.input().accept(this);
    }

    @Override
    public SelectBlock visit(Relation.Join join) {
        String left = join.left() instanceof Relation.Join chain
                ? visit(chain).from()
                : derived(join.left()).from();
        String right = derived(join.right()).from();
        String operator =
                join.kind() == Relation.JoinKind.INNER && join.condition().equals(Conditions.TRUE)
                        ? "CROSS JOIN " + right
                        : join.kind() + " JOIN " + right + " ON " + expressions.condition(join.condition());
        return new SelectBlock(left + "\n" + operator, names(join.fields()));
    }

    @Override
    public SelectBlock visit(Relation.Aggregate aggregate) {
        List<String> keys = names(aggregate.keys());
        List<String> values = new ArrayList<>(keys);
        aggregate.aggregates().forEach(column -> values.add(expressions.print(column.value())));
        String groupBy;
        if (!aggregate.sets().equals(List.of(aggregate.keys()))) {
            groupBy = "GROUP BY GROUPING SETS "
                    + tuple(aggregate.sets().stream()
                            .map(set -> tuple(names(set)))
                            .toList());
        } else {
            groupBy = keys.isEmpty() ? "" : "GROUP BY " + String.join(", ", keys);
        }
        if (values.isEmpty()) {
            // Nothing is asked of the one group, but it must still be one row.
            return new SelectBlock("", List.of()).select(values);
        }
        return upTo(Stage.WHERE, aggregate.input()).select(values).add(Stage.SELECT, groupBy);
    }

    @Override
    public SelectBlock visit(Relation.Generate generate) {
        return switch (dialect) {
            case DUCKDB -> unnest(generate);
            case SPARK ->
                new SelectBlock(
                        "%s LATERAL VIEW %sinline(%s) %s AS %s"
                                .formatted(
                                        derived(generate.input()).from(),
                                        generate.outer() ? "OUTER " : "",
                                        expressions.print(generate.rows()),
                                        alias(),
                                        String.join(", ", names(generate.generated()))),
                        names(generate.fields()));
        };
    }

    @Override
    public SelectBlock visit(Relation.SetOperation operation) {
        List<String> names = names(operation.fields());
        String branches = operation.branches().stream()
                .map(branch -> "(" + branch.accept(this).sql(names) + ")")
                .collect(joining("\n" + operation.kind() + (operation.all() ? " ALL\n" : "\n")));
        return new SelectBlock("(" + branches + ") AS " + alias(), names);
    }

    @Override
    public SelectBlock visit(Relation.Recursion recursion) {
        recursive = true;
        RecursionSql sql =
                new RecursionSql(dialect, recursion.id(), recursion.fields().size());
        commonTables.put(recursion.id(), sql.definition(query(recursion.seed()), query(recursion.step())));
        return sql.rows(alias());
    }

    @Override
    public SelectBlock visit(Relation.LastRound round) {
        return new RecursionSql(dialect, round.recursion(), round.fields().size()).rows(alias());
    }

    @Override
    public SelectBlock visit(Relation.Sort sort) {
        return upTo(Stage.WHERE, sort.input()).add(Stage.ORDER, sortClause(sort));
    }

    @Override
    public SelectBlock visit(Relation.Limit limit) {
        List<String> clause = new ArrayList<>();
        limit.count().ifPresent(count -> clause.add("LIMIT " + count));
        if (limit.offset() > 0) {
            clause.add("OFFSET " + limit.offset());
        }
        return upTo(Stage.ORDER, limit.input()).add(Stage.LIMIT, String.join(" ", clause));
    }

    /** DuckDB has one reducer, as it were: it keeps equal distribution keys together by sorting on them first. */
    private String sortClause(Relation.Sort sort) {
        if (dialect == Dialect.SPARK && !sort.distribution().isEmpty()) {
            return "DISTRIBUTE BY " + String.join(", ", print(sort.distribution()))
                    + (sort.order().isEmpty() ? "" : " SORT BY " + expressions.order(sort.order()));
        }
        if (sort.order().isEmpty()) {
            return "";
        }
        Stream<Ordering> distribution = sort.distribution().stream()
                .filter(key ->
                        sort.order().stream().noneMatch(order -> order.value().equals(key)))
                .map(Ordering::ascending);
        return "ORDER BY "
                + expressions.order(
                        Stream.concat(distribution, sort.order().stream()).toList());
    }

    /** UNNEST in a select list streams, where DuckDB would run a lateral join through a hash table of its input. */
    private SelectBlock unnest(Relation.Generate generate) {
        List<String> kept = names(generate.input().fields());
        String row = dialect.quote("row#" + generate.generated().get(0).id());
        String rows = expressions.print(generate.rows());
        String array = generate.outer() ? "coalesce(nullif(" + rows + ", []), [NULL])" : rows;
        String unnested = upTo(Stage.WHERE, generate.input())
                .select(Lists.joined(kept, List.of("unnest(" + array + ")")))
                .sql(Lists.joined(kept, List.of(row)));
        List<String> members = IntStream.rangeClosed(1, generate.generated().size())
                .mapToObj(member -> "struct_extract_at(" + row + ", " + member + ")")
                .toList();
        return new SelectBlock("(" + unnested + ") AS " + alias(), List.of()).select(Lists.joined(kept, members));
    }

    private SelectBlock picked(Relation input, List<Integer> places) {
        SelectBlock block = input.accept(this);
        return block.select(places.stream().map(block.values()::get).toList());
    }

    private String query(Relation relation) {
        return relation.accept(this).sql(names(relation.fields()));
    }

    /** The relation as a block in which its fields can be named, and that has no clause after {@code stage}. */
    private SelectBlock upTo(Stage stage, Relation relation) {
        if (relation instanceof Relation.Values values && values.fields().isEmpty()) {
            return new SelectBlock("", List.of());
        }
        SelectBlock block = relation.accept(this);
        return block.isPast(stage) ? wrapped(block, relation.fields()) : block;
    }

    /** The relation as a single item of a FROM clause. */
    private SelectBlock derived(Relation relation) {
        return wrapped(relation.accept(this), relation.fields());
    }

    private SelectBlock wrapped(SelectBlock block, List<Field> fields) {
        List<String> names = names(fields);
        return new SelectBlock("(" + block.sql(names) + ") AS " + alias(), names);
    }

    private String alias() {
        aliases++;
        return "t" + aliases;
    }

    private List<String> names(List<Field> fields) {
        return fields.stream().map(expressions::name).toList();
    }

    private List<String> print(List<Expr> values) {
        return values.stream().map(expressions::print).toList();
    }

    private static String tuple(List<String> items) {
        return "(" + String.join(", ", items) + ")";
    }
}
