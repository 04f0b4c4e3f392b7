package dev.daybreak.scheduler.unit;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.sql.flow.TableColumn;
import dev.daybreak.sql.format.SyntaxFormat;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Picks a few rows of each of a task's inputs, such that they still join. It starts from the largest table, and takes from
 * each of the others the rows whose join keys have been seen.
 */
final class Sampler {
    /** @param partitions with rows; the only one of an unpartitioned table is {@link Partition#WHOLE_TABLE} */
    record Input(TableSchema table, List<Column> columns, List<Partition> partitions, long rows) {}

    private final Workspace workspace;
    private final List<Input> inputs;
    private final List<Set<TableColumn>> joinKeys;

    Sampler(Workspace workspace, List<Input> inputs, List<Set<TableColumn>> joinKeys) {
        this.workspace = workspace;
        this.inputs = inputs.stream()
                .sorted(Comparator.comparingLong(Input::rows).reversed())
                .toList();
        this.joinKeys = joinKeys;
    }

    /** @param size about how many rows the first table gives */
    Map<TableName, Rows> sample(int size) {
        Map<TableName, Rows> taken = new LinkedHashMap<>();
        List<Input> left = new ArrayList<>(inputs);
        while (!left.isEmpty()) {
            Input next = left.stream()
                    .filter(input -> matching(input, taken).isPresent())
                    .findFirst()
                    .orElse(left.get(0));
            left.remove(next);
            Optional<String> matching = matching(next, taken);
            taken.put(
                    next.table().name(),
                    select(
                            workspace,
                            next,
                            matching.filter(unused -> next.rows() > size),
                            order(next),
                            matching.isPresent() ? 3 * size : size));
        }
        return new TreeMap<>(taken);
    }

    static Rows select(Workspace workspace, Input input, Optional<String> condition, String order, int limit) {
        String partitions = input.partitions().stream()
                .map(partition -> partition.values().entrySet().stream()
                        .map(key ->
                                " AND " + SyntaxFormat.name(key.getKey()) + " = " + SyntaxFormat.string(key.getValue()))
                        .collect(joining("", " OR (TRUE", ")")))
                .collect(joining("", "(FALSE", ")"));
        TableName table = input.table().name();
        String sql = "SET odps.sql.allow.fullscan=true; SELECT %s FROM %s WHERE %s AND %s %s LIMIT %s"
                .formatted(
                        input.columns().stream()
                                .map(column -> SyntaxFormat.name(column.name()))
                                .collect(joining(", ")),
                        Splitter.on('.')
                                .splitToStream(table.toString())
                                .map(SyntaxFormat::name)
                                .collect(joining(".")),
                        partitions,
                        condition.orElse("TRUE"),
                        order,
                        limit);
        List<Statement> statements = Parser.parse(SourceText.of("", sql)).statements();
        workspace.execute(statements.get(0));
        return workspace.execute(statements.get(1)).rows();
    }

    /** By a digest, so that the rows come from all over the table, and those of one key stay together. */
    private String order(Input input) {
        Stream<Column> keys = input.columns().stream()
                .filter(column -> !partnersOf(input, column).isEmpty());
        return Stream.concat(keys, input.columns().stream())
                .filter(column -> input.table().columns().contains(column) && isKeyType(column))
                .findFirst()
                .map(column -> "ORDER BY md5(" + asText(column) + ")")
                .orElse("");
    }

    /** A condition for the rows that join those already taken, on the key that tells most of them apart. */
    private Optional<String> matching(Input input, Map<TableName, Rows> taken) {
        return input.columns().stream()
                .filter(Sampler::isKeyType)
                .map(column -> Map.entry(
                        column,
                        partnersOf(input, column).stream()
                                .flatMap(partner -> valuesOf(partner, taken))
                                .collect(toCollection(TreeSet::new))))
                .filter(found -> !found.getValue().isEmpty())
                .max(Comparator.comparingInt(found -> found.getValue().size()))
                .map(found -> found.getValue().stream()
                        .map(SyntaxFormat::string)
                        .collect(joining(", ", asText(found.getKey()) + " IN (", ")")));
    }

    /** A temporary table hides where its keys come from, so a column is also matched with its namesakes' partners. */
    private Set<TableColumn> partnersOf(Input input, Column column) {
        var own = new TableColumn(input.table().name(), column.name());
        return joinKeys.stream()
                .filter(keys -> keys.contains(own)
                        || keys.stream().anyMatch(key -> key.column().equals(column.name()) && !isInput(key.table())))
                .flatMap(Set::stream)
                .flatMap(key -> isInput(key.table())
                        ? Stream.of(key)
                        : inputs.stream()
                                .map(other -> new TableColumn(other.table().name(), key.column())))
                .collect(toSet());
    }

    private boolean isInput(TableName table) {
        return inputs.stream().anyMatch(input -> input.table().name().equals(table));
    }

    private static Stream<String> valuesOf(TableColumn source, Map<TableName, Rows> taken) {
        Rows rows = taken.getOrDefault(source.table(), Rows.NONE);
        int index = rows.columns().stream().map(Column::name).toList().indexOf(source.column());
        return index < 0
                ? Stream.empty()
                : rows.values().stream()
                        .flatMap(row -> Stream.ofNullable(row.get(index)))
                        .map(String::valueOf);
    }

    private static boolean isKeyType(Column column) {
        return column.type().isInteger() || column.type().isText();
    }

    private static String asText(Column column) {
        return "CAST(" + SyntaxFormat.name(column.name()) + " AS STRING)";
    }
}
