package dev.daybreak.engine.spark;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.sql.problem.DaybreakException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.connect.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Checks that the Spark cluster and Daybreak see the same warehouse folder. If a machine lacks the mount, Spark writes
 * to that path on the machine's own disk and reports success, and the rows would be lost.
 */
final class SharedStorage {
    private final Server server;
    private final Path warehouse;
    private volatile boolean seen;

    SharedStorage(Server server, Path warehouse) {
        this.server = server;
        this.warehouse = warehouse;
    }

    /** Before any real work, has the driver find a new file. A worker without the mount fails on its first read. */
    void checkVisible(SparkSession spark) {
        if (seen) {
            return;
        }
        Path probe = warehouse.resolve("spark-probe-" + UUID.randomUUID());
        Disk.unchecked(() -> Files.writeString(probe, "probe"));
        try {
            Scans.read(spark, "text", StructType.fromDDL("value STRING"), List.of(probe))
                    .inputFiles();
            seen = true;
        } catch (Exception e) { // Scala throws checked exceptions without declaring them.
            if (e instanceof SparkThrowable error && "PATH_NOT_FOUND".equals(error.getCondition())) {
                throw unseen("cannot see the warehouse", e);
            }
            throw e;
        } finally {
            Disk.delete(probe);
        }
    }

    /** One worker without the mount keeps its share of the rows on its own disk, and Spark reports success. */
    void checkArrival(StageTarget target, long written, List<StagedFile> files) {
        long arrived = StagedFile.rowsIn(files);
        if (arrived != written || (files.isEmpty() && target.dynamicKeys().isEmpty())) {
            seen = false;
            throw unseen("wrote %d rows, but %d are in the warehouse".formatted(written, arrived), null);
        }
    }

    private DaybreakException unseen(String what, @Nullable Throwable cause) {
        return server.failure(
                what + "; mount " + warehouse + " at that same path on its driver and all its workers", cause);
    }
}
