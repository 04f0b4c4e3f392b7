package dev.daybreak.engine.diff;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.engine.duckdb.DuckDbSql;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.TableRows;
import dev.daybreak.sql.table.TableName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The two sets of rows of a comparison.
 *
 * @param paths gives the places of some files of a table, once it has made sure that they are not damaged
 */
public record Sides(TableRows before, TableRows after, BiFunction<TableName, List<StoredFile>, List<Path>> paths) {
    /** Without the files that both sides have, or have an exact copy of. Their rows would only cancel each other. */
    Sides withoutCommonFiles() {
        if (!after.definition().fileColumns().containsAll(before.definition().fileColumns())) {
            return where(file -> file.rows() > 0);
        }
        Set<StoredFile> common = new HashSet<>(before.files());
        common.retainAll(Set.copyOf(after.files()));
        ListMultimap<List<Object>, StoredFile> candidates = Multimaps.index(before.files(), Sides::outline);
        for (StoredFile file : after.files()) {
            candidates.get(outline(file)).stream()
                    .filter(old -> !common.contains(old) && !common.contains(file) && isCopy(old, file))
                    .findFirst()
                    .ifPresent(old -> common.addAll(List.of(old, file)));
        }
        return where(file -> file.rows() > 0 && !common.contains(file));
    }

    Sides where(Predicate<StoredFile> kept) {
        return new Sides(before.where(kept), after.where(kept), paths);
    }

    Stream<StoredFile> files() {
        return Stream.concat(before.files().stream(), after.files().stream());
    }

    /** What follows FROM in a query over one side. */
    String scan(TableRows side) {
        return DuckDbSql.scan(new TableFiles(
                side.definition().fileColumns(),
                paths.apply(side.schema().name(), side.files()),
                !side.definition().evolved()));
    }

    EngineSession sessionAmong(EngineSession shared) {
        return files().anyMatch(StoredFile::hasHugeRows) ? shared.apart() : shared;
    }

    private static List<Object> outline(StoredFile file) {
        return List.of(file.partition(), file.rows(), file.bytes());
    }

    private boolean isCopy(StoredFile old, StoredFile file) {
        Path one = paths.apply(before.schema().name(), List.of(old)).get(0);
        Path other = paths.apply(after.schema().name(), List.of(file)).get(0);
        return Disk.unchecked(() -> Files.mismatch(one, other)) < 0;
    }
}
