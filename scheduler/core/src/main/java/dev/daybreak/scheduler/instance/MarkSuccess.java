package dev.daybreak.scheduler.instance;

import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import java.util.ArrayList;
import java.util.List;

/** Builds the {@code mark-success} command line that messages suggest, so that readers go on without an instance. */
public final class MarkSuccess {
    private MarkSuccess() {}

    public static List<String> arguments(InstanceKey key) {
        List<String> words =
                new ArrayList<>(List.of("mark-success", key.task(), "--bizdate", Bizdates.format(key.bizdate())));
        if (!key.slot().equals(InstanceKey.WHOLE_DAY)) {
            words.addAll(List.of("--at", key.slot().toString()));
        }
        return words;
    }
}
