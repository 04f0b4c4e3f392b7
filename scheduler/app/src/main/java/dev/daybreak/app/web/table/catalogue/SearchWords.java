package dev.daybreak.app.web.table.catalogue;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.javalin.http.BadRequestResponse;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** What somebody searches for. Letter case plays no part, nor the full-width letters that a Chinese keyboard types. */
public record SearchWords(List<String> words) {
    private static final int MOST_WORDS = 12;
    private static final char FIRST_FULL_WIDTH = '！';
    private static final char LAST_FULL_WIDTH = '～';
    /** A dot parts words too, so that {@code orders.price} finds that column. */
    private static final Splitter SPLITTER = Splitter.on(
                    CharMatcher.whitespace().or(CharMatcher.anyOf(".,;`、。")))
            .omitEmptyStrings();

    /** A stretch of a text, which a word has matched or not. */
    public record Piece(String text, boolean matched) {}

    public static SearchWords of(String typed) {
        List<String> words = SPLITTER.splitToStream(folded(typed)).distinct().toList();
        if (words.size() > MOST_WORDS) {
            throw new BadRequestResponse("a search may have at most " + MOST_WORDS + " words");
        }
        return new SearchWords(words);
    }

    /** Keeps every character in its place, so that a match can be marked in the original. */
    static String folded(String text) {
        char[] letters = text.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            boolean wide = letters[i] >= FIRST_FULL_WIDTH && letters[i] <= LAST_FULL_WIDTH;
            letters[i] = Character.toLowerCase(wide ? (char) (letters[i] - FIRST_FULL_WIDTH + '!') : letters[i]);
        }
        return new String(letters);
    }

    /** The whole text, cut where the words begin and end. */
    public List<Piece> mark(String text) {
        String folded = folded(text);
        var matched = new BitSet();
        for (String word : words) {
            for (int at = folded.indexOf(word); at >= 0; at = folded.indexOf(word, at + 1)) {
                matched.set(at, at + word.length());
            }
        }
        List<Piece> pieces = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            int change = matched.get(start) ? matched.nextClearBit(start) : matched.nextSetBit(start);
            int end = change < 0 ? text.length() : change;
            pieces.add(new Piece(text.substring(start, end), matched.get(start)));
            start = end;
        }
        return pieces;
    }
}
