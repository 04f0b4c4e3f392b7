package dev.daybreak.dqc.drift;

import java.util.List;

/**
 * The drift that was found in one column, or in the table's rows as a whole.
 *
 * @param column empty if the change is in the number of rows, or in how many of them are duplicates
 * @param value what the most telling signal shows today: a share of rows, or a count
 * @param score how far the most surprising signal is off, where 1 is the least that counts
 * @param onlyAsACopy whether all that has changed is how often the column equals its neighbour
 * @param message names the column, what changed, and examples
 */
public record Change(String column, double value, double usual, double score, boolean onlyAsACopy, String message) {

    /** @param surprises the most telling first */
    static Change of(String column, List<Surprise> surprises, String message) {
        return new Change(
                column,
                surprises.get(0).today().value(),
                surprises.get(0).usual().value(),
                surprises.stream().mapToDouble(Surprise::score).max().orElseThrow(),
                surprises.stream().allMatch(surprise -> surprise.signal().kind() == Signal.Kind.COPY),
                message);
    }
}
