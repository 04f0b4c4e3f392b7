package dev.daybreak.engine.warehouse;

import com.google.common.base.Throwables;
import com.google.common.collect.Sets;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.table.TableName;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/**
 * Lists, each once, the metadata and data files that some table versions and change sets need. A metadata file is
 * checked before it is parsed. If it is damaged, the files that it lists are missing from the inventory, so look at
 * {@link #damage} before treating an unlisted file as unused.
 */
final class Inventory {
    /** A version of a table, by the location of its Iceberg metadata. */
    record Version(TableName table, String location, NeededFile.Use use) {}

    private final MetadataFiles metadata;
    private final Function<List<String>, Map<String, String>> flaws;
    private final Map<String, NeededFile> files = new LinkedHashMap<>();
    private final List<Damage> damage = new ArrayList<>();

    /** @param flaws says what is wrong with any of some metadata files */
    Inventory(MetadataFiles metadata, Function<List<String>, Map<String, String>> flaws) {
        this.metadata = metadata;
        this.flaws = flaws;
    }

    /** Adds all in the order of their {@link NeededFile.Use}, so that a file counts for the one that matters most. */
    Inventory addAll(List<Version> versions, List<ChangeSet> held) {
        versions.stream()
                .filter(version -> version.use() == NeededFile.Use.PRESENT)
                .forEach(this::add);
        held.forEach(this::add);
        versions.stream()
                .filter(version -> version.use() != NeededFile.Use.PRESENT)
                .forEach(this::add);
        return this;
    }

    /** Adds a version's metadata, leaving its manifests unread. */
    Inventory addMetadata(Version version) {
        manifestsOf(version);
        return this;
    }

    Collection<NeededFile> files() {
        return files.values();
    }

    boolean has(String path) {
        return files.containsKey(path);
    }

    /** The damage found in metadata files. Data files are only listed here, not checked. */
    List<Damage> damage() {
        return damage;
    }

    private void add(Version version) {
        for (ManifestFile manifest : manifestsOf(version)) {
            read(version, manifest.path(), () -> metadata.entries(manifest, metadata.version(version.location())))
                    .orElse(List.of())
                    .forEach(entry -> add(NeededFile.data(entry.file(), version.use(), version.table())));
        }
    }

    private void add(ChangeSet changes) {
        changes.neededFiles().forEach(this::add);
    }

    private boolean add(NeededFile file) {
        return files.putIfAbsent(file.path(), file) == null;
    }

    /** The version's manifests that are undamaged, and not already listed for another version. */
    private List<ManifestFile> manifestsOf(Version version) {
        // Daybreak keeps one snapshot in a version, but another engine that has written to the table may keep more.
        List<Snapshot> snapshots = parse(version, version.location(), () -> metadata.version(version.location()))
                .map(TableMetadata::snapshots)
                .orElse(List.of());
        List<ManifestFile> manifests = new ArrayList<>();
        for (Snapshot snapshot : snapshots) {
            parse(version, snapshot.manifestListLocation(), () -> snapshot.dataManifests(metadata.io()))
                    .ifPresent(manifests::addAll);
        }
        Set<String> whole =
                admit(version, manifests.stream().map(ManifestFile::path).toList());
        return manifests.stream()
                .filter(manifest -> whole.contains(WarehouseFolder.relative(manifest.path())))
                .toList();
    }

    private <T> Optional<T> parse(Version version, String location, Supplier<T> parser) {
        return admit(version, List.of(location)).isEmpty() ? Optional.empty() : read(version, location, parser);
    }

    /** Adds metadata files, and returns the paths of those that are new and whole. */
    private Set<String> admit(Version version, List<String> locations) {
        List<NeededFile> added = new ArrayList<>();
        for (String location : locations) {
            NeededFile file = NeededFile.metadata(location, version.use(), version.table());
            if (add(file)) {
                added.add(file);
            }
        }
        List<String> paths = added.stream().map(NeededFile::path).toList();
        Map<String, String> found = flaws.apply(paths);
        Damage.among(added, found).forEach(this::note);
        return Sets.difference(Set.copyOf(paths), found.keySet());
    }

    private <T> Optional<T> read(Version version, String location, Supplier<T> parser) {
        try {
            return Optional.of(parser.get());
        } catch (RuntimeException e) {
            Throwable cause = Throwables.getRootCause(e);
            if (cause instanceof AccessDeniedException || cause instanceof ClosedByInterruptException) {
                throw e;
            }
            String flaw = cause instanceof NoSuchFileException
                    ? Checksums.MISSING
                    : "cannot be read: " + DaybreakException.describe(cause);
            note(new Damage(NeededFile.metadata(location, version.use(), version.table()), flaw));
            return Optional.empty();
        }
    }

    private void note(Damage found) {
        damage.add(found);
        // What was read from the file while it was damaged must not outlast its mending.
        metadata.forgetAll();
    }
}
