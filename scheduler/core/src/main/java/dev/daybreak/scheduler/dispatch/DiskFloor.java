package dev.daybreak.scheduler.dispatch;

import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.node.NodeLease;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stops new attempts while the disk is nearly full, so that those running, and the database, can finish writing. */
final class DiskFloor {
    private static final Logger LOG = LoggerFactory.getLogger(DiskFloor.class);

    private final NodeLease node;
    private final Consumer<Alert> directAlerts;
    private @Nullable String shortage;

    DiskFloor(NodeLease node, Consumer<Alert> directAlerts) {
        this.node = node;
        this.directAlerts = directAlerts;
    }

    /** As of the last measurement. */
    Optional<String> shortage() {
        return Optional.ofNullable(shortage);
    }

    void measure(ProjectConfig config, Instant now) {
        long floor = config.limits().minFreeDiskBytes();
        String found = config.folderShortOfSpace()
                .map(folder -> "the disk of " + folder + " has less than " + (floor >> 20) + " MB free")
                .orElse(null);
        if (Objects.equals(found, shortage)) {
            return;
        }
        shortage = found;
        String key = "disk " + node.name() + " " + now;
        if (found == null) {
            LOG.info("The disk has room again");
            directAlerts.accept(Alert.of(AlertKind.RECOVERED, key, "the disk has room again")
                    .summary("Tasks start again on " + node.name() + ".")
                    .build());
        } else {
            LOG.warn("Nothing new is started: {}", found);
            directAlerts.accept(Alert.of(AlertKind.PLATFORM, key, "the disk is nearly full")
                    .summary("Nothing new is started on " + node.name() + ": " + found + ".")
                    .build());
        }
        node.hinderedBy(found);
    }
}
