package dev.daybreak.project.columns;

import static java.util.stream.Collectors.toSet;

import dev.daybreak.project.columns.ColumnGraph.Step;
import dev.daybreak.sql.flow.Influence.Use;
import dev.daybreak.sql.flow.TableColumn;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Lists the columns that some columns are computed from, and those that are computed from them. Each list starts with
 * the nearest.
 *
 * @param whole false if a walk was ended before it had found everything
 */
public record ColumnLineage(List<Reached> upstream, List<Reached> downstream, boolean whole) {
    /**
     * A column that a walk has come to. It is a table's rows as such where no column of it is used, or none is known.
     *
     * @param from the last column that the walk passed
     * @param task whose script makes the last step; empty for a view under {@code ddl/}
     * @param use {@code VALUE} only if every step carries the value
     * @param unknownIn the first task on the way whose step is only assumed, so that the column may play no part after all
     */
    public record Reached(
            TableColumn column,
            TableColumn from,
            Optional<String> task,
            Use use,
            Optional<String> unknownIn,
            int distance) {
        public boolean assumed() {
            return unknownIn.isPresent();
        }

        public boolean carriesValue() {
            return use == Use.VALUE && !assumed();
        }

        private Reached next(TableColumn to, Step step) {
            return new Reached(
                    to,
                    column.isRows() && distance > 0 ? from : column,
                    step.task(),
                    use.then(step.link().use()),
                    unknownIn.or(() -> Optional.of(step.task().orElse("ddl/"))
                            .filter(unused -> step.link().assumed())),
                    distance + 1);
        }

        private List<Object> outline() {
            return List.of(column, task, use);
        }
    }

    private record Walk(List<Reached> found, boolean whole) {}

    private static final Comparator<Reached> ORDER = Comparator.comparing(Reached::assumed)
            .thenComparing(Reached::use)
            .thenComparing(Reached::column)
            .thenComparing(Reached::from)
            .thenComparing(reached -> reached.task().orElse(""));

    /** @param column empty for the whole table */
    public static ColumnLineage of(ColumnGraph graph, TableName table, Optional<String> column) {
        Stream<TableColumn> start =
                column.map(name -> Stream.of(new TableColumn(table, name))).orElseGet(() -> everyColumn(graph, table));
        return from(graph, start, any -> true, Integer.MAX_VALUE);
    }

    /** Follows only the wanted steps, and in each direction goes no further once it has come to so many tables. */
    public static ColumnLineage near(ColumnGraph graph, TableColumn column, Predicate<Reached> wanted, int tables) {
        return from(graph, Stream.of(column), wanted, tables);
    }

    private static ColumnLineage from(
            ColumnGraph graph, Stream<TableColumn> columns, Predicate<Reached> wanted, int tables) {
        List<Reached> start = columns.map(
                        own -> new Reached(own, own, Optional.empty(), Use.VALUE, Optional.empty(), 0))
                .toList();
        Walk up = walk(start, at -> sources(graph, at).filter(wanted), tables);
        Walk down = walk(start, at -> targets(graph, at).filter(wanted), tables);
        return new ColumnLineage(up.found(), down.found(), up.whole() && down.whole());
    }

    private static Walk walk(List<Reached> start, Function<Reached, Stream<Reached>> neighbours, int mostTables) {
        Set<List<Object>> seen = new HashSet<>();
        Set<TableName> tables = new HashSet<>();
        List<Reached> found = new ArrayList<>();
        List<Reached> wave = start;
        while (!wave.isEmpty() && tables.size() < mostTables) {
            wave = wave.stream()
                    .flatMap(neighbours)
                    .sorted(ORDER)
                    .filter(next -> seen.add(next.outline()))
                    .toList();
            found.addAll(wave);
            wave.forEach(reached -> tables.add(reached.column().table()));
        }
        boolean whole = wave.stream().flatMap(neighbours).allMatch(next -> seen.contains(next.outline()));
        return new Walk(withoutNeedlessRows(found), whole);
    }

    /** Where a task uses some column of a table, it goes without saying that it uses the rows. */
    private static List<Reached> withoutNeedlessRows(List<Reached> found) {
        Set<List<Object>> withColumns = found.stream()
                .filter(reached -> !reached.column().isRows())
                .map(reached -> List.<Object>of(reached.column().table(), reached.task()))
                .collect(toSet());
        return found.stream()
                .filter(reached -> !reached.column().isRows()
                        || !withColumns.contains(List.of(reached.column().table(), reached.task())))
                .toList();
    }

    /** What decides a table's rows is a source of each of its columns. */
    private static Stream<Reached> sources(ColumnGraph graph, Reached at) {
        return graph.into(at.column().table()).stream()
                .filter(step ->
                        step.link().target().isRows() || step.link().target().equals(at.column()))
                .flatMap(step -> (step.link().assumed()
                                ? everyColumn(graph, step.link().source().table())
                                : Stream.of(step.link().source()))
                        .map(source -> at.next(source, step)));
    }

    private static Stream<Reached> targets(ColumnGraph graph, Reached at) {
        return graph.from(at.column().table()).stream()
                .filter(step -> step.link().assumed() || step.link().source().equals(at.column()))
                .flatMap(step -> (step.link().target().isRows()
                                ? everyColumn(graph, step.link().target().table())
                                : Stream.of(step.link().target()))
                        .map(target -> at.next(target, step)));
    }

    /** With the rows as such. An export's columns are known only from what is written to them. */
    private static Stream<TableColumn> everyColumn(ColumnGraph graph, TableName table) {
        return Stream.of(
                        graph.columnsOf(table).stream().map(name -> new TableColumn(table, name)),
                        graph.into(table).stream().map(step -> step.link().target()),
                        graph.from(table).stream().map(step -> step.link().source()),
                        Stream.of(TableColumn.rowsOf(table)))
                .flatMap(Function.identity())
                .distinct();
    }
}
