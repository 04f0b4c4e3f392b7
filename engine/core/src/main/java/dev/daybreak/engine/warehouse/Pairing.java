package dev.daybreak.engine.warehouse;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Privacy;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import javax.sql.DataSource;

/**
 * Makes sure that a state database and a warehouse folder belong together, since sweeping a folder by another folder's
 * catalog would delete its files. Both store the same id, and each remembers where it last saw the other. If both are
 * in new places, they were copied or moved together, which is safe. If only one is, its original must be gone, or two
 * copies would share the other half.
 */
final class Pairing {
    private static final String MARKER = "daybreak-warehouse.txt";

    /** @param otherHalf where the other of the pair was; empty for a state database that is no folder */
    private record Half(UUID id, String otherHalf) {}

    private Pairing() {}

    static void establish(DataSource database, Path root, Optional<Path> stateFolder) {
        String stateHome = home(stateFolder);
        Optional<Half> seen = Jdbc.with(database, Pairing::state);
        if (seen.isPresent()
                && seen.get().otherHalf().equals(root.toString())
                && marker(root).equals(Optional.of(new Half(seen.get().id(), stateHome)))) {
            return;
        }
        Jdbc.inTransaction(database, jdbc -> {
            jdbc.update("LOCK TABLE warehouse IN EXCLUSIVE MODE");
            return pair(jdbc, root, new Half(agreedId(jdbc, root, stateHome), stateHome));
        });
    }

    /** Pairs a restored folder and database under a new id, so that neither can be taken for its original. */
    static void renew(Jdbc jdbc, Path root, Optional<Path> stateFolder) {
        pair(jdbc, root, new Half(UUID.randomUUID(), home(stateFolder)));
    }

    private static int pair(Jdbc jdbc, Path root, Half marker) {
        writeMarker(root, marker);
        return jdbc.update(
                "INSERT INTO warehouse (id, root) VALUES (?, ?) ON CONFLICT (single) DO UPDATE SET id = excluded.id, root = excluded.root",
                marker.id(),
                root.toString());
    }

    private static String home(Optional<Path> stateFolder) {
        return stateFolder
                .map(folder -> Disk.unchecked(folder::toRealPath).toString())
                .orElse("");
    }

    private static UUID agreedId(Jdbc jdbc, Path root, String stateHome) {
        Optional<Half> state = state(jdbc);
        Optional<Half> marker = marker(root);
        if (state.isPresent()
                && marker.isPresent()
                && state.get().id().equals(marker.get().id())) {
            refuseHalfACopy(state.get(), marker.get(), root, stateHome);
            return state.get().id();
        }
        if (!new CommitLog(jdbc).keptVersions().isEmpty()) {
            throw refusal(
                    "%s %s, but the state database has tables, last seen in %s; put that folder back, or set `warehouse` to where it is now"
                            .formatted(
                                    root,
                                    marker.isPresent() ? "is another state's warehouse" : "has no " + MARKER,
                                    state.map(Half::otherHalf)
                                            .filter(place -> !place.equals(root.toString()))
                                            .orElse("that place")));
        }
        if (new WarehouseFolder(root).isOccupied()) {
            throw refusal(
                    marker.isPresent()
                            ? root
                                    + " belongs to another state database; point `state` at that one, or move the folder away to start afresh"
                            : root + " holds other folders; the warehouse needs a folder of its own");
        }
        return UUID.randomUUID();
    }

    private static void refuseHalfACopy(Half state, Half marker, Path root, String stateHome) {
        boolean folderMoved = !state.otherHalf().equals(root.toString());
        boolean stateMoved = !marker.otherHalf().equals(stateHome);
        if (folderMoved && !stateMoved && isOtherCopy(Path.of(state.otherHalf()), root, state.id())) {
            throw refusal(
                    "%s is a copy of %s, which uses the same state database; give the copy its own, with backup and restore-backup"
                            .formatted(root, state.otherHalf()));
        }
        if (stateMoved && !folderMoved && !marker.otherHalf().isEmpty() && Files.exists(Path.of(marker.otherHalf()))) {
            throw refusal(
                    "%s is in use by the state in %s, of which this project has a copy; copy the warehouse too, and set `warehouse` to the copy"
                            .formatted(root, marker.otherHalf()));
        }
    }

    private static boolean isOtherCopy(Path other, Path root, UUID id) {
        return marker(other).filter(marker -> marker.id().equals(id)).isPresent()
                && !Disk.unchecked(() -> Files.isSameFile(other, root));
    }

    private static Optional<Half> state(Jdbc jdbc) {
        return jdbc
                .query(
                        "SELECT id, root FROM warehouse",
                        row -> new Half(row.getObject(1, UUID.class), row.getString(2)))
                .stream()
                .findFirst();
    }

    private static Optional<Half> marker(Path root) {
        Path file = root.resolve(MARKER);
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        List<String> lines = Disk.unchecked(() -> Files.readAllLines(file));
        try {
            return Optional.of(new Half(UUID.fromString(lines.get(0)), lines.get(1)));
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new DaybreakException(ErrorCode.INVALID_CONFIG, file + " is damaged; restore it from a backup", e);
        }
    }

    private static void writeMarker(Path root, Half marker) {
        Path draft = root.resolve(MARKER + ".new");
        Disk.unchecked(() -> Files.write(draft, List.of(marker.id().toString(), marker.otherHalf())));
        Privacy.inherit(draft);
        Disk.sync(draft);
        Disk.unchecked(() -> Files.move(draft, root.resolve(MARKER), StandardCopyOption.ATOMIC_MOVE));
        Disk.sync(root);
    }

    private static DaybreakException refusal(String message) {
        return new DaybreakException(ErrorCode.INVALID_CONFIG, message);
    }
}
