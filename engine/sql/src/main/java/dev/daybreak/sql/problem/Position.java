package dev.daybreak.sql.problem;

import java.util.Comparator;

/** A place in the user's file. Lines and columns count from 1. */
public record Position(int line, int column) implements Comparable<Position> {
    /** For a problem with a whole file, or with no file. */
    public static final Position NONE = new Position(0, 0);

    public static final Position START = new Position(1, 1);

    private static final Comparator<Position> READING_ORDER =
            Comparator.comparingInt(Position::line).thenComparingInt(Position::column);

    /** The place that follows some text at the start of a file. */
    public static Position after(String text) {
        return new Position(
                1 + (int) text.chars().filter(c -> c == '\n').count(), text.length() - text.lastIndexOf('\n'));
    }

    public boolean isKnown() {
        return line > 0;
    }

    @Override
    public int compareTo(Position other) {
        return READING_ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return line + ":" + column;
    }
}
