package dev.daybreak.engine.warehouse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.daybreak.engine.warehouse.TableVersionWriter.Written;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Writes the metadata of tables' next versions, ahead of time where it can. For a small task that takes about as long
 * as the checks do, so the two run side by side. A version that was written ahead is used only if the publish makes
 * exactly the same edit to exactly the same base version. Otherwise nothing ever refers to it, and the {@link Sweeper}
 * deletes it.
 */
final class VersionWrites {
    /** Far shorter than the sweeper's grace, since no pin protects the files. */
    private static final Duration KEPT_FOR = Duration.ofSeconds(30);

    private static final int MOST_KEPT = 100;

    /** All that a version's metadata is made from. */
    private record Recipe(Optional<String> base, TableDefinition definition, List<PartitionWrite> writes) {}

    private final MetadataFiles files;
    private final Cache<Recipe, Written> ahead = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(MOST_KEPT)
            .expireAfterWrite(KEPT_FOR)
            .build();

    VersionWrites(MetadataFiles files) {
        this.files = files;
    }

    /** @param present the location of the version that the edit's table has now */
    void writeAhead(TableEdit edit, Optional<String> present) {
        Recipe recipe = recipe(edit, present);
        ahead.put(recipe, write(edit, recipe));
    }

    Written write(TableEdit edit, Optional<String> present) {
        Recipe recipe = recipe(edit, present);
        return Optional.ofNullable(ahead.asMap().remove(recipe))
                .filter(written ->
                        written.files().stream().map(files.folder()::resolve).allMatch(Files::exists))
                .orElseGet(() -> write(edit, recipe));
    }

    private Recipe recipe(TableEdit edit, Optional<String> present) {
        Optional<String> base = present.filter(unused -> !edit.startsAfresh());
        return new Recipe(
                base,
                Conflicts.merge(edit, open(edit, base).map(StoredTable::definition)),
                edit.netWrites().stream().map(write -> write.guardedIf(false)).toList());
    }

    private Written write(TableEdit edit, Recipe recipe) {
        return TableVersionWriter.write(files, open(edit, recipe.base()), recipe.definition(), recipe.writes());
    }

    private Optional<IcebergTable> open(TableEdit edit, Optional<String> base) {
        return base.map(location -> files.table(edit.source(), location));
    }
}
