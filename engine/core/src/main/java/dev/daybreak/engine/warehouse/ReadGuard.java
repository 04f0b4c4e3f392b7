package dev.daybreak.engine.warehouse;

import dev.daybreak.sql.table.TableName;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Keeps statements from reading damaged files. Verifying every checksum before each query would cost more than the
 * query, so it verifies two kinds of file: those whose change time has moved, and those that were last verified over a
 * day ago. Only a faulty disk can have spoilt the second kind, so one check reads about 1 GiB of those at most, and
 * leaves the rest to housekeeping.
 */
record ReadGuard(MetadataFiles metadata, Checksums checksums, Clock clock) {
    private static final Duration TRUSTED_FOR = Duration.ofDays(1);
    private static final long MOST_BYTES_REREAD = 1L << 30;

    /** @throws DaybreakException if the version's metadata is damaged */
    IcebergTable open(TableName name, String location) {
        refuse(damageOf(name, location));
        return metadata.table(name, location);
    }

    List<Damage> damageOf(TableName name, String location) {
        checksums.prefetchBeside(WarehouseFolder.relative(location));
        return new Inventory(metadata, checksums::flaws)
                .addMetadata(new Inventory.Version(name, location, NeededFile.Use.PRESENT))
                .damage();
    }

    /** @throws DaybreakException if one of some files of a change set that has not been published is damaged */
    void checkStaged(ChangeSet changes, Predicate<NeededFile> wanted) {
        checksums.expect(changes.checksums());
        check(changes.neededFiles().stream().filter(wanted).toList());
    }

    /** @throws DaybreakException if one of the files is damaged */
    void check(List<NeededFile> files) {
        Instant trustedSince = clock.instant().minus(TRUSTED_FOR);
        Map<String, Checksum> expected = checksums.of(pathsOf(files));
        Allowance allowance = new Allowance();
        Map<String, String> flaws = checksums.flaws(
                pathsOf(files),
                expected,
                checksum -> checksum.verifiedAt().isBefore(trustedSince) && allowance.take(checksum.bytes()));
        files.stream()
                .filter(file -> !expected.containsKey(file.path()))
                .forEach(file -> FormatCheck.flawOfSize(metadata.folder(), file)
                        .ifPresent(flaw -> flaws.put(file.path(), flaw)));
        refuse(Damage.among(files, flaws));
    }

    /**
     * Looks for the cause of an engine's error among the files that the statement read, beginning with any that it
     * names.
     *
     * @throws DaybreakException if one of them is damaged
     */
    void blame(List<NeededFile> files, String error, ParquetReader reader) {
        List<NeededFile> named =
                files.stream().filter(file -> error.contains(file.path())).toList();
        Allowance allowance = new Allowance();
        List<NeededFile> suspects = named.isEmpty()
                ? files.stream()
                        .filter(file -> allowance.take(
                                file.data().map(StoredFile::bytes).orElse(0L)))
                        .toList()
                : named;
        Map<String, Checksum> expected = checksums.of(pathsOf(suspects));
        refuse(Damage.among(suspects, checksums.flaws(pathsOf(suspects), expected, checksum -> true)));
        refuse(new FormatCheck(metadata.folder(), reader)
                .damageAmong(suspects.stream()
                        .filter(file -> !expected.containsKey(file.path()))
                        .toList()));
    }

    private void refuse(List<Damage> damage) {
        if (!damage.isEmpty()) {
            checksums.writeOff(
                    damage.stream().map(found -> found.file().path()).distinct().toList());
            throw damage.get(0).refusal();
        }
    }

    private static List<String> pathsOf(List<NeededFile> files) {
        return files.stream().map(NeededFile::path).toList();
    }

    /**
     * A budget of {@link #MOST_BYTES_REREAD}. The file that exceeds it is still allowed, or one that is larger than the
     * whole budget would never be verified.
     */
    private static final class Allowance {
        private long left = MOST_BYTES_REREAD;

        boolean take(long bytes) {
            boolean allowed = left > 0;
            left -= bytes;
            return allowed;
        }
    }
}
