package dev.daybreak.sql.problem;

/**
 * A text that reports each read of a character. Java's matcher of regular expressions can backtrack for years, and an
 * exception from {@code onRead} is the only way to stop it.
 */
public record MeteredText(String text, Runnable onRead) implements CharSequence {
    @Override
    public char charAt(int index) {
        onRead.run();
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.subSequence(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
