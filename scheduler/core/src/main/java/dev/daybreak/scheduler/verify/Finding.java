package dev.daybreak.scheduler.verify;

import dev.daybreak.engine.warehouse.Damage;
import dev.daybreak.scheduler.alert.Alert;
import java.util.List;

/**
 * A damaged file, and what can be done without a backup.
 *
 * @param remedies to be run in order
 */
public record Finding(Damage damage, List<Alert.Command> remedies) {
    /** What mends any damaged file, without recomputing or losing anything. */
    public static final Alert.Command FROM_BACKUP = new Alert.Command(
            "Take the files from a backup that has them", List.of("verify", "--restore-from", "BACKUP"));
}
