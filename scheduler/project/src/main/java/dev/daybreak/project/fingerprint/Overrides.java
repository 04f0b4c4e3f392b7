package dev.daybreak.project.fingerprint;

import dev.daybreak.project.config.ProjectConfig.ClockMode;
import dev.daybreak.project.config.ProjectConfig.MaxPt;
import java.util.Map;
import java.util.Optional;

/** What a request puts in place of the project's own values. */
public record Overrides(Map<String, String> params, Optional<MaxPt> maxPt, Optional<ClockMode> clock) {
    public static final Overrides NONE = new Overrides(Map.of(), Optional.empty(), Optional.empty());

    public Overrides {
        params = Map.copyOf(params);
    }
}
