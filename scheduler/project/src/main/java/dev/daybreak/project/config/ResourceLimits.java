package dev.daybreak.project.config;

import java.util.OptionalLong;

/**
 * What Daybreak may take from the machine.
 *
 * @param memoryBytes the local engine's memory for all slots together; when empty, the engine decides
 * @param minFreeDiskBytes below this much free space, no new attempt starts
 */
public record ResourceLimits(OptionalLong memoryBytes, long minFreeDiskBytes, QueryLimits query) {
    public static final ResourceLimits DEFAULT =
            new ResourceLimits(OptionalLong.empty(), 500L << 20, QueryLimits.DEFAULT);
}
