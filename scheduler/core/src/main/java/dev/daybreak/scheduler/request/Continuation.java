package dev.daybreak.scheduler.request;

import java.util.ArrayList;
import java.util.List;

/**
 * The options of {@code --continue}, which finishes a request that was stopped or that ended with failures.
 *
 * @param id the id of that request, or of an earlier one that it resumes
 * @param outdated whether to run again what it had finished, where that is now outdated
 */
public record Continuation(long id, boolean outdated) {

    /** The arguments of the command that asks for the same. */
    public List<String> arguments(Request.Kind kind) {
        List<String> words = new ArrayList<>(List.of(kind.command(), "--continue", String.valueOf(id)));
        if (outdated) {
            words.add("--outdated");
        }
        return words;
    }
}
