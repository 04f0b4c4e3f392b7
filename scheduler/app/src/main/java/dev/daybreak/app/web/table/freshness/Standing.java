package dev.daybreak.app.web.table.freshness;

import java.util.Optional;

/**
 * How a table stands as far as one of its writers, or one source of a view, is concerned.
 *
 * @param why a sentence
 * @param link the page that says more
 */
public record Standing(State state, String why, Optional<String> link) {
    static Standing of(State state, String why) {
        return new Standing(state, why, Optional.empty());
    }
}
