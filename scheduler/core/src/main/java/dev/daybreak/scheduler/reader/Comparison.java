package dev.daybreak.scheduler.reader;

import dev.daybreak.engine.diff.DiffOptions;
import dev.daybreak.scheduler.operation.TableComparer;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Function;

/**
 * A diff that a reader asks for.
 *
 * @param with chooses the other version, by calling one of the comparer's methods
 */
public record Comparison(
        TableName table,
        Optional<LocalDate> bizdate,
        DiffOptions options,
        Function<TableComparer, TableComparer.Result> with) {}
