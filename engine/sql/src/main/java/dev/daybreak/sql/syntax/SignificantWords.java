package dev.daybreak.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Reduces SQL to the words that decide its result, dropping comments, hints, layout and the letter case outside
 * strings. Comparing the words of two texts tells a real edit from a reformatting. The text need not parse, so it may
 * still contain placeholders such as {@code ${bizdate}}.
 */
public final class SignificantWords {
    private final String text;
    private final List<String> words = new ArrayList<>();
    private boolean inHint;

    private SignificantWords(String text) {
        this.text = text;
    }

    /** Names, numbers, single signs and whole strings with their quotes. Only statements are parted by semicolons. */
    public static List<String> of(String text) {
        return new SignificantWords(text).read();
    }

    private List<String> read() {
        for (Region region : Region.split(text)) {
            String part = text.substring(region.start(), region.end());
            switch (region.kind()) {
                case CODE -> readCode(part.toLowerCase(Locale.ROOT));
                case STRING, RAW_STRING -> add(part);
                case QUOTED_NAME -> add(part.replace("`", "").toLowerCase(Locale.ROOT));
                case LINE_COMMENT, BLOCK_COMMENT -> {}
            }
        }
        if (endsAStatement() && !words.isEmpty()) {
            words.remove(words.size() - 1);
        }
        return List.copyOf(words);
    }

    private void readCode(String code) {
        int at = 0;
        while (at < code.length()) {
            int end = at + 1;
            char first = code.charAt(at);
            if (code.startsWith(inHint ? "*/" : "/*+", at)) {
                end = at + 2;
                inHint = !inHint;
            } else if (isInWord(first)) {
                while (end < code.length() && isInWord(code.charAt(end))) {
                    end++;
                }
                add(code.substring(at, end));
            } else if (!isSpace(first) && !(first == ';' && endsAStatement())) {
                add(String.valueOf(first));
            }
            at = end;
        }
    }

    private void add(String word) {
        if (!inHint) {
            words.add(word);
        }
    }

    private boolean endsAStatement() {
        return words.isEmpty() || words.get(words.size() - 1).equals(";");
    }

    private static boolean isInWord(char letter) {
        return letter == '_' || Character.isLetterOrDigit(letter);
    }

    private static boolean isSpace(char letter) {
        return Character.isWhitespace(letter) || Character.isSpaceChar(letter);
    }
}
