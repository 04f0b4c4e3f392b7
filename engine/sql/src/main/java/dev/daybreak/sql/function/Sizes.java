package dev.daybreak.sql.function;

import java.util.Optional;

/**
 * Helps the catalogue keep functions from building huge values. A function whose arguments set the size of its result,
 * such as {@code repeat}, checks that size against {@link #LIMIT} when it runs. A function that can return much more
 * than it takes also declares its <i>growth</i>: about how many times larger than its arguments the result can be,
 * where an argument counts as at least a line of text. The class {@code Growth} uses those figures to decide whether a
 * query must run in a process of its own.
 */
final class Sizes {
    /** In characters or elements. MaxCompute's limit on a string is as many bytes. */
    static final int LIMIT = 8 << 20;

    /** The growth of a call whose time or memory depends on its data without a useful bound. */
    static final double UNBOUNDED = Double.POSITIVE_INFINITY;

    private static final double NUMBERS_IN_A_LINE = 12;

    private Sizes() {}

    /**
     * An argument that fails the statement if the result would be too large. The check goes on an argument and not
     * around the call, because an engine computes a call of constants ahead of time, even in a branch that is not
     * taken.
     *
     * @param size a template for the size of the result as a DOUBLE, which cannot overflow
     */
    static String checked(String argument, String size) {
        return "#sized(" + argument + ", " + size + ")";
    }

    /** The growth of a call that copies a value as often as one of its arguments says. */
    static double copies(Call call, String count) {
        return call.whole(count).map(Long::doubleValue).orElse(UNBOUNDED);
    }

    /** The growth of a call that builds a text of as many characters as one of its arguments says. */
    static double characters(Call call, String count) {
        return copies(call, count) / BoundFunction.CHARACTERS_IN_A_LINE;
    }

    /** The growth of a call that builds an array of so many numbers, if that is known. */
    static double numbers(Optional<Double> count) {
        return count.orElse(UNBOUNDED) / NUMBERS_IN_A_LINE;
    }

    /** The growth of a call that may put one of its arguments at every place of a text. */
    static double inserting(Call call, String text) {
        return call.constant(text, String.class)
                .map(known -> 1.0 + known.length())
                .orElse(UNBOUNDED);
    }
}
