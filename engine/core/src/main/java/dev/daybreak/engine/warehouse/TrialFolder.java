package dev.daybreak.engine.warehouse;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Privacy;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The scratch folder of one trial, with the {@link Pin} that protects the snapshot which the trial reads. A folder that
 * is kept for later queries looks just like one that a dead process has left, so the {@link Sweeper} removes it after a
 * day.
 */
public final class TrialFolder implements AutoCloseable {
    private static final int ID_LENGTH = 8;
    private static final String RESULT = "trial.json";

    /** @param changes in the order in which they were made */
    private record Result(long snapshot, boolean hollow, List<ChangeSet> changes) {}

    private final Pin pin;
    private final Branch start;
    private final Result begun;
    private boolean kept;

    private TrialFolder(Warehouse warehouse, Result begun) {
        this.begun = begun;
        WarehouseFolder folder = warehouse.files().folder();
        pin = new Pin(folder, begun.snapshot());
        Privacy.createFolder(pin.scratch());
        var snapshot = new CatalogSnapshot(warehouse.database(), warehouse.guard(), begun.snapshot());
        start = new Branch(
                Optional.of(warehouse),
                folder,
                pin.scratch(),
                warehouse.clock(),
                BranchSnapshot.of(Optional.of(snapshot), begun.hollow()));
    }

    /** @param hollow whether the published tables are to be seen without their rows */
    public static TrialFolder create(Warehouse warehouse, long snapshot, boolean hollow) {
        return new TrialFolder(warehouse, new Result(snapshot, hollow, List.of()));
    }

    /** For reading what an earlier trial has kept, which its {@link #branch} then shows. */
    public static TrialFolder reopen(Warehouse warehouse, String id) {
        Result result = Disk.list(warehouse.files().folder().staging()).stream()
                .filter(folder -> id.length() == ID_LENGTH && folder.toString().contains("_" + id + "-"))
                .map(folder -> folder.resolve(RESULT))
                .filter(Files::exists)
                .findFirst()
                .map(file -> WarehouseJson.read(Disk.unchecked(() -> Files.readString(file)), Result.class))
                .orElseThrow(() -> new DaybreakException(
                        ErrorCode.USAGE, "there is no trial " + id + " here; a trial is kept for a day"));
        var reader = new TrialFolder(warehouse, result);
        try {
            if (!Jdbc.with(warehouse.database(), jdbc -> new CommitLog(jdbc).keepsSnapshotOf(result.snapshot()))) {
                throw new DaybreakException(
                        ErrorCode.USAGE, "the data that trial " + id + " read is no longer kept; try again");
            }
            result.changes().forEach(reader.start::add);
            return reader;
        } catch (RuntimeException e) {
            reader.close();
            throw e;
        }
    }

    public String id() {
        return pin.id().toString().substring(0, ID_LENGTH);
    }

    /** A new branch each time, whose files go into this folder. */
    public Branch branch() {
        return start.fork();
    }

    /** Has the folder outlive this object, so that these change sets can be queried. */
    public void keep(List<ChangeSet> changes) {
        Path draft = pin.scratch().resolve(RESULT + ".new");
        String json = WarehouseJson.write(new Result(begun.snapshot(), begun.hollow(), changes));
        Disk.unchecked(() -> Files.writeString(draft, json));
        Privacy.inherit(draft);
        Disk.unchecked(() -> Files.move(draft, pin.scratch().resolve(RESULT)));
        kept = true;
    }

    @Override
    public void close() {
        if (kept) {
            pin.abandon();
        } else {
            pin.close();
        }
    }
}
