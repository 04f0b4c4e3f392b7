package dev.daybreak.engine.transfer.file;

import static dev.daybreak.sql.function.Dialect.DUCKDB;

import dev.daybreak.engine.transfer.tidy.Faults;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a file that is being loaded as CSV but looks like a database's text dump. A dump writes NULL as {@code \N}
 * and escapes characters with backslashes, and a CSV load would silently store both as text.
 */
final class DumpSigns {
    static final String NULL = "\\N";
    static final String ADVICE = "if the file is a database's dump, set 'dump'='true'";

    /**
     * Behind an escape, each of these letters stands for the control character at its place. Others stand for
     * themselves.
     */
    static final String LETTERS = "tnr0bfvZ";

    static final String CONTROLS = "\t\n\r\0\b\f\u000b\u001a";

    private static final String AS_TEXT = "'dump'='false' if it is text";

    private final Faults faults;
    private final boolean watchesNull;
    private final boolean watchesWord;
    private final boolean watchesEscapes;
    private final boolean unsaid;
    private boolean hasNulls;
    private long firstWord;
    private long firstEscape;
    private boolean disproved;

    DumpSigns(FileOptions options, String delimiter, Faults faults) {
        this.faults = faults;
        unsaid = !options.dump() && !options.named().contains(Option.DUMP);
        boolean nullUnsaid = !options.named().contains(Option.NULL_TEXT);
        watchesNull = unsaid && nullUnsaid;
        watchesWord = nullUnsaid && delimiter.equals("\t") && (unsaid || (options.dump() && options.hasHeader()));
        watchesEscapes = unsaid
                && (delimiter.equals("\t")
                        || delimiter.equals("\u0001")
                        || !options.hasHeader()
                        || options.nullText().equals(NULL));
    }

    /** Conditions in SQL, of which one holds for any field that {@link #see} would mind. */
    List<String> screens(String field) {
        List<String> screens = new ArrayList<>();
        if (watchesEscapes) {
            screens.add("CASE WHEN contains(%1$s, '\\') THEN regexp_full_match(%1$s, %2$s) END"
                    .formatted(field, DUCKDB.string("(?:[^\\\\]|\\\\[\\\\\r\nN" + LETTERS + "])*\\\\?")));
        } else if (watchesNull) {
            screens.add(field + " = " + DUCKDB.string(NULL));
        }
        if (watchesWord) {
            screens.add(field + " = 'NULL'");
        }
        return screens;
    }

    /** @param bare whether the field had no quotes around it, and in a dump no escape inside */
    void see(long line, @Nullable String cell, boolean bare) {
        hasNulls |= cell == null && !unsaid;
        if (cell == null) {
            return;
        }
        if (bare && watchesNull && cell.equals(NULL)) {
            throw faults.at(
                    line,
                    "\\N is how a database's dump writes NULL; set 'dump'='true' to read it and the dump's escapes,"
                            + " 'null.text'='\\\\N' if nothing is escaped, or " + AS_TEXT);
        }
        if (bare && watchesWord && firstWord == 0 && cell.equals("NULL")) {
            firstWord = line;
        }
        String escapable = bare ? "\\" + LETTERS : "\\0\r\n";
        for (int at = cell.indexOf('\\'); unsaid && at >= 0; at = cell.indexOf('\\', at + 2)) {
            // At a field's end, it is the delimiter or the line end that is escaped.
            disproved |= at + 1 == cell.length() ? !bare : escapable.indexOf(cell.charAt(at + 1)) < 0;
            firstEscape = firstEscape == 0 ? line : firstEscape;
        }
    }

    /** One backslash that no dump would write, as in {@code C:\Users}, shows that all of them are text. */
    boolean sawEscapes() {
        return firstEscape > 0 && !disproved;
    }

    /** The word NULL is only a word in a dump that has {@code \N} too. */
    void conclude() {
        if (firstWord > 0 && !hasNulls) {
            throw faults.at(
                    firstWord,
                    "NULL may be a word, or stand for no value; set 'null.text'='NULL' for no value, with 'dump'='true'"
                            + " if MySQL's client wrote the file, or else name the file's own 'null.text'");
        }
        if (watchesEscapes && sawEscapes()) {
            throw faults.at(firstEscape, "a backslash here may begin an escape; " + ADVICE + ", or " + AS_TEXT);
        }
    }
}
