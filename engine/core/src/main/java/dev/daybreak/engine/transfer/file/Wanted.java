package dev.daybreak.engine.transfer.file;

import static dev.daybreak.sql.function.Dialect.DUCKDB;
import static java.util.stream.Collectors.joining;

import dev.daybreak.engine.transfer.stage.Names;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.table.Column;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a load needs from one file: the columns to look for, and the options to read it with.
 *
 * @param columns those to be found inside it
 * @param fromFolders the partition keys that its path gives
 */
record Wanted(DataFile file, List<Column> columns, Map<String, String> fromFolders, FileOptions options) {
    /** Refuses a file that lacks columns, unless the statement allows that and the file has some. */
    void requireIn(Names names) {
        if (!isSatisfiedBy(names)) {
            throw lacking(names, file.name());
        }
    }

    DaybreakException lacking(Names names, String where) {
        return new DaybreakException(
                ErrorCode.BAD_FILE,
                where + " has " + names.describeMissing(columns)
                        + "; to load missing columns as NULL, set 'allow.missing.columns'='true'");
    }

    boolean isSatisfiedBy(Names names) {
        int missing = names.missing(columns).size();
        return missing == 0 || (options.allowMissingColumns() && missing < columns.size());
    }

    /**
     * Where the file has each column. One field never fills two, as {@code price} would {@code price} and
     * {@code price_}.
     */
    Map<Column, Integer> positionsIn(Names names) {
        Map<Column, Integer> positions = new HashMap<>();
        Map<Integer, Column> owners = new HashMap<>();
        Comparator<Column> byVeryNameFirst = Comparator.comparing(column -> !names.hasVeryName(column));
        for (Column column : columns.stream().sorted(byVeryNameFirst).toList()) {
            names.position(column, file.name()).ifPresent(position -> {
                Column owner = owners.putIfAbsent(position, column);
                if (owner == null) {
                    positions.put(column, position);
                } else if (!options.allowMissingColumns() || !names.hasVeryName(owner)) {
                    throw file.refusal("has one column, %s, for both %s and %s"
                            .formatted(names.given().get(position), owner.name(), column.name()));
                }
            });
        }
        return positions;
    }

    /** A select list of all that the file supplies, given the SQL for each column inside it. */
    String selectList(Function<Column, Optional<String>> value) {
        return Stream.concat(
                        columns.stream()
                                .map(column -> value.apply(column).orElse("CAST(NULL AS VARCHAR)") + " AS "
                                        + DUCKDB.quote(column.name())),
                        fromFolders.entrySet().stream()
                                .map(key -> DUCKDB.string(key.getValue()) + " AS " + DUCKDB.quote(key.getKey())))
                .collect(joining(", "));
    }
}
