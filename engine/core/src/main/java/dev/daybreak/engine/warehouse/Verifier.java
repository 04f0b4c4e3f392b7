package dev.daybreak.engine.warehouse;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Privacy;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Checks the files that the state refers to, and gives a checksum to those that have none. Safe beside running tasks.
 */
public final class Verifier {
    private static final int BATCH = 200;

    /**
     * What was found.
     *
     * @param adopted how many of the files got their first checksum
     * @param writtenOff damage that people know of, and that only replaced versions still suffer from
     */
    public record Report(long files, long bytes, long adopted, List<Damage> damage, List<Damage> writtenOff) {}

    private final Warehouse warehouse;
    private final WarehouseFolder folder;
    private final Checksums checksums;
    private final FormatCheck format;
    private final Supplier<List<ChangeSet>> kept;

    /** @param kept gives the change sets that are held, or have exports to deliver */
    public Verifier(Warehouse warehouse, ParquetReader reader, Supplier<List<ChangeSet>> kept) {
        this.warehouse = warehouse;
        this.folder = warehouse.files().folder();
        this.checksums = warehouse.checksums();
        this.format = new FormatCheck(folder, reader);
        this.kept = kept;
    }

    /** Reads every file whole. */
    public Report verifyAll() {
        return verify(true, () -> false);
    }

    /**
     * Looks for every file, and reads a bounded share: those that are in doubt, then those that have waited longest.
     */
    public Report verifyShare(BooleanSupplier stopped) {
        return verify(false, stopped);
    }

    /** Accepts damage, so that it is no fault once only replaced versions need the file. */
    public void writeOff(List<Damage> damage) {
        checksums.writeOff(damage.stream().map(found -> found.file().path()).toList());
    }

    /**
     * Refuses to go on if a file without a checksum is readable but differs from its copy in another warehouse folder.
     * Files never change, so one of the two is damaged, and a person must say which before the file gets its first
     * checksum.
     */
    public void refuseDisputes(Path otherRoot) {
        List<ChangeSet> held = kept.get();
        List<NeededFile> files = List.copyOf(inventory(held, false).files());
        Map<String, Checksum> expected = expected(pathsOf(files), held);
        List<NeededFile> disputed = new ArrayList<>(files);
        disputed.removeIf(file -> file.isMetadata()
                || expected.containsKey(file.path())
                || !differ(folder.resolve(file.path()), otherRoot.resolve(file.path())));
        format.damageAmong(disputed).forEach(damage -> disputed.remove(damage.file()));
        if (!disputed.isEmpty()) {
            throw new DaybreakException(
                    ErrorCode.DAMAGED_FILE,
                    "these files differ from their copies in the backup, and no checksum says which is right. Move one"
                            + " away to have it restored, or run `verify` without the backup to accept them all:"
                            + disputed.stream()
                                    .map(file -> "\n  " + folder.resolve(file.path()) + ", a file of " + file.owner())
                                    .collect(joining()));
        }
    }

    private static boolean differ(Path file, Path copy) {
        return Files.isRegularFile(file)
                && Files.isRegularFile(copy)
                && Disk.unchecked(() -> Files.mismatch(file, copy)) >= 0;
    }

    /** Replaces a damaged file by its copy in another warehouse folder. Returns false if that has no good one. */
    public boolean mend(Damage damage, Path otherRoot) {
        String path = damage.file().path();
        Path copy = otherRoot.resolve(path);
        Path file = folder.resolve(path);
        Checksum expected = expected(
                        List.of(path), damage.file().holder().stream().toList())
                .get(path);
        return Disk.unchecked(() -> {
            if (!Files.isRegularFile(copy)) {
                return false;
            }
            // Of a file without a checksum, any other copy may be better, and the next verification will tell.
            boolean better = expected == null
                    ? Files.notExists(file) || Files.mismatch(copy, file) >= 0
                    : Checksum.of(copy, warehouse.clock().instant()).hasSameContentAs(expected);
            if (better) {
                Privacy.createFolder(Disk.parent(file));
                Path draft = Files.copy(copy, file.resolveSibling(UUID.randomUUID() + ".partial"));
                Privacy.inherit(draft);
                Disk.sync(draft);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
                Disk.sync(Disk.parent(file));
            }
            return better;
        });
    }

    @SuppressWarnings("try") // The pin is there only to be held.
    private Report verify(boolean all, BooleanSupplier stopped) {
        try (Pin pin = warehouse.pinHistory()) {
            List<ChangeSet> held = kept.get();
            Inventory inventory = inventory(held, all);
            Map<String, Damage> damage = new LinkedHashMap<>();
            inventory.damage().forEach(found -> damage.put(found.file().path(), found));
            List<NeededFile> files = inventory.files().stream()
                    .filter(file -> !damage.containsKey(file.path()))
                    .toList();
            Map<String, Checksum> expected = expected(pathsOf(files), held);
            Set<String> known = Jdbc.with(warehouse.database(), jdbc -> new ChecksumTable(jdbc).writtenOff());
            Rota rota = new Rota(folder, files, expected);
            long adopted = 0;
            for (List<NeededFile> batch : Lists.partition(all ? files : rota.share(known), BATCH)) {
                if (!stopped.getAsBoolean()) {
                    adopted += check(
                            batch, expected, found -> damage.put(found.file().path(), found));
                }
            }
            return report(inventory.files().size(), rota.bytes(), adopted, damage.values(), known);
        }
    }

    private Inventory inventory(List<ChangeSet> held, boolean reread) {
        return new Inventory(
                        warehouse.files(), paths -> checksums.flaws(paths, checksums.of(paths), checksum -> reread))
                .addAll(Jdbc.with(warehouse.database(), jdbc -> new CommitLog(jdbc).keptVersions()), held);
    }

    /** Returns how many of the files it gave their first checksum. */
    private int check(List<NeededFile> files, Map<String, Checksum> expected, Consumer<Damage> found) {
        Map<String, String> flaws = checksums.flaws(pathsOf(files), expected, checksum -> true);
        Damage.among(files, flaws).forEach(found);
        List<NeededFile> old = files.stream()
                .filter(file -> !expected.containsKey(file.path()) && !flaws.containsKey(file.path()))
                .toList();
        List<String> whole = new ArrayList<>(pathsOf(old));
        for (Damage damage : format.damageAmong(old)) {
            found.accept(damage);
            whole.remove(damage.file().path());
        }
        checksums.adopt(whole);
        return whole.size();
    }

    private Report report(long files, long bytes, long adopted, Collection<Damage> found, Set<String> known) {
        // A rerun may have discarded held data, and its files with it, since the list was made.
        Set<UUID> stillHeld = kept.get().stream().map(ChangeSet::id).collect(toSet());
        List<Damage> damage = new ArrayList<>();
        List<Damage> writtenOff = new ArrayList<>();
        for (Damage one : found) {
            NeededFile file = one.file();
            if (one.isAccepted(known)) {
                writtenOff.add(one);
            } else if (file.holder().stream().allMatch(holder -> stillHeld.contains(holder.id()))) {
                damage.add(one);
            }
        }
        // Whoever now recomputes a partition has done all that can be done, though its old version stays damaged.
        writeOff(damage.stream()
                .filter(one -> one.file().use() != NeededFile.Use.REPLACED)
                .toList());
        return new Report(files, bytes, adopted, damage, writtenOff);
    }

    private Map<String, Checksum> expected(List<String> paths, List<ChangeSet> held) {
        Map<String, Checksum> expected = new HashMap<>();
        held.forEach(changes -> expected.putAll(changes.checksums()));
        expected.putAll(Jdbc.with(warehouse.database(), jdbc -> new ChecksumTable(jdbc).find(paths)));
        return expected;
    }

    private static List<String> pathsOf(List<NeededFile> files) {
        return files.stream().map(NeededFile::path).toList();
    }
}
