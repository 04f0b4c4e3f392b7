package dev.daybreak.scheduler.unit;

import static java.util.stream.Collectors.toSet;

import dev.daybreak.engine.transfer.stage.Names;
import dev.daybreak.engine.transfer.stage.TextRows;
import dev.daybreak.engine.workspace.Comparisons;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.config.Located;
import dev.daybreak.project.dating.PartitionDays;
import dev.daybreak.project.unit.UnitTest.Cell;
import dev.daybreak.project.unit.UnitTest.Listing;
import dev.daybreak.project.unit.UnitTest.Row;
import dev.daybreak.sql.plan.FileLayout;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableSchema;
import dev.daybreak.sql.table.ValueRange;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The rows that a test lists for one table, matched to that table's columns. A test may leave out partition keys, which
 * are then filled in from the bizdate or the script.
 *
 * @param used the partitions that the task reads or writes in the table, from which omitted keys get their values
 */
record ListedRows(Listing listing, TableSchema table, PartitionFilter used, BoundTask task, LocalDate bizdate) {
    /** The columns that some row, or the file, names. Throws if it names one that the table lacks. */
    List<Column> namedColumns(Comparisons files, Path project) {
        List<Column> all = table.allColumns();
        if (listing.file().isEmpty()) {
            Set<Column> named = listing.rows().stream()
                    .flatMap(row -> row.cells().stream())
                    .map(cell -> column(cell.column(), cell.column().text()))
                    .collect(toSet());
            return all.stream().filter(named::contains).toList();
        }
        Names names = located(() -> files.namesIn(layout(project), all));
        names.besides(all).forEach(unknown -> column(listing.file().get(), unknown));
        return all.stream()
                .filter(column -> !names.missing(all).contains(column))
                .toList();
    }

    /** @param keys the partition keys that every row needs a value for */
    TextRows typed(List<Column> keys) {
        return new TextRows(listing.rows().stream().map(row -> typed(row, keys)).toList());
    }

    /** A path starts from the test's own folder if there is such a file, and otherwise from the project's. */
    FileLayout layout(Path project) {
        Located file = listing.file().orElseThrow();
        Path beside = project.resolve(file.path()).resolveSibling(file.text()).normalize();
        return new FileLayout(
                Files.exists(beside) ? beside.toString() : file.text(),
                "",
                "",
                Map.of("allow.missing.columns", "true"));
    }

    /** The values of the partition keys that are not among some columns. */
    Partition defaultsBesides(List<Column> named) {
        Map<String, String> values = new LinkedHashMap<>();
        table.partitionColumns().stream()
                .filter(key -> !named.contains(key))
                .forEach(key -> values.put(key.name(), defaultOf(key, listing.table())));
        return new Partition(values);
    }

    /** Gives a fault in the rows the place of the row that it names, or else of this listing. */
    <T> T located(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (DaybreakException e) {
            Problem problem = e.problem();
            for (Row row : listing.rows()) {
                String place = placeOf(row) + ", ";
                if (problem.message().startsWith(place)) {
                    throw at(row).refusal(problem.code(), problem.message().substring(place.length()));
                }
            }
            throw e.locatedAt(
                    listing.table().path(),
                    listing.file().orElse(listing.table()).position());
        }
    }

    private TextRows.Row typed(Row row, List<Column> keys) {
        Map<String, String> values = new HashMap<>();
        Set<Column> seen = new HashSet<>();
        for (Cell cell : row.cells()) {
            Column column = column(cell.column(), cell.column().text());
            if (!seen.add(column)) {
                throw cell.column().refusal(ErrorCode.INVALID_TEST, column.name() + " is given twice");
            }
            cell.value()
                    .ifPresent(text -> values.put(
                            column.name(),
                            table.partitionColumns().contains(column)
                                    ? task.expand(new Located(
                                            text,
                                            cell.column().path(),
                                            cell.column().position()))
                                    : text));
        }
        keys.forEach(key -> values.computeIfAbsent(key.name(), name -> defaultOf(key, at(row))));
        return new TextRows.Row(placeOf(row), values);
    }

    /** The bizdate, spelled as the script spells its days, or the one value that the script gives another key. */
    private String defaultOf(Column key, Located place) {
        List<ValueRange> ranges = used.alternatives().stream()
                .flatMap(alternative -> alternative.conditions().stream())
                .filter(condition -> condition.column().equals(key.name()))
                .map(PartitionFilter.Condition::range)
                .distinct()
                .toList();
        return ranges.stream()
                .flatMap(range -> Stream.of(range.low(), range.high()))
                .filter(value -> value != null && PartitionDays.of(value).isPresent())
                .findFirst()
                .map(day -> PartitionDays.moved(new Partition(Map.of(key.name(), day)), bizdate)
                        .firstValue())
                .or(() -> ranges.size() == 1 ? ranges.get(0).singleValue() : Optional.empty())
                .or(() -> Optional.of(Bizdates.format(bizdate)).filter(unused -> isTakenForTheDate(key)))
                .orElseThrow(() -> place.refusal(
                        ErrorCode.INVALID_TEST,
                        "give the partition key " + key.name() + " of " + table.name() + " a value"));
    }

    /** Where the script compares no key with a day, as with {@code MAX_PT}, the first key is taken to hold the date. */
    private boolean isTakenForTheDate(Column key) {
        return table.partitionColumns().indexOf(key) == 0
                && PartitionDays.earliest(used).isEmpty();
    }

    private Column column(Located place, String name) {
        List<String> known = table.allColumns().stream().map(Column::name).toList();
        return table.column(name)
                .orElseThrow(() -> place.refusal(
                        ErrorCode.UNKNOWN_COLUMN,
                        "no column " + name + " in " + table.name() + Suggestions.didYouMean(name, known)));
    }

    private Located at(Row row) {
        return new Located("", listing.table().path(), row.position());
    }

    private static String placeOf(Row row) {
        return row.position().toString();
    }
}
