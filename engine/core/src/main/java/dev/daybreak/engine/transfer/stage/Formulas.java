package dev.daybreak.engine.transfer.stage;

import static dev.daybreak.sql.function.Dialect.DUCKDB;

import com.google.common.base.CharMatcher;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps a spreadsheet from running exported CSV or TSV text as a formula, by putting an apostrophe in front:
 * {@code =A1} becomes {@code '=A1}. Text that looks guarded already gets another apostrophe, so that {@link #unguard}
 * always restores the original. Both Java and DuckDB run the patterns here, so each must mean the same to both.
 */
public final class Formulas {
    /** A spreadsheet may pass over these before it looks for a sign. */
    private static final String LEAD = "[\\x00-\\x20\"'\u00a0\u3000\ufeff]*";

    private static final String SIGN = "[-+=@－＋＝＠]";
    private static final String SIGNED = "(?s)" + LEAD + SIGN;

    /** Text that begins with a sign, and in which a spreadsheet finds nothing to call or to refer to. */
    private static final String HARMLESS = "(?s)" + LEAD + "(?:"
            + String.join(
                    "|",
                    // Signs alone, such as the dash that stands for no value.
                    "[-+=－＋＝/ ]+",
                    // A number, perhaps with its currency or unit.
                    "[-+－＋] ?\\p{Sc}?[.,]?\\d[\\d.,' \u00a0]{0,40}(?:[eE][-+]?\\d{1,4})?[%‰°\\p{Sc}\\p{L} ]*",
                    // A phone number.
                    "[+＋] ?\\(?\\d(?:[ ().-]{0,3}\\d){6,16}(?: ?(?:x|ext\\.?) ?\\d{1,6})? *",
                    // A mention.
                    "[@＠][^(|（]*")
            + ")";

    /** A spreadsheet that splits at another delimiter than the file's ignores the quotes, and begins a cell here. */
    private static final String INNER_START = "([,;\\t\\r\\n][ \"]*)";

    private static final String INNER_SIGN = INNER_START + "('*[-+=@])";
    private static final String ANY_SIGN = "^" + SIGNED + "|" + INNER_SIGN;
    private static final String INNER_EQUALS = INNER_START + "'*=";

    /**
     * Lists are full of harmless signs. They count only after an equals sign, or before a call or a link to a program.
     */
    private static final String CALL = "[A-Za-z]\\d{0,3}\\(|\\| ?'|\\|[^ |!]{1,99}!";

    private static final String OPERAND = "[\\p{L}\\p{N}]";

    /** Most text has none of them, which is far quicker to see than by the patterns. */
    private static final CharMatcher SIGNS = CharMatcher.anyOf("-+=@－＋＝＠");

    private static final Pattern SIGNED_TEXT = Pattern.compile(SIGNED);
    private static final Pattern HARMLESS_TEXT = Pattern.compile(HARMLESS);
    private static final Pattern SIGN_INSIDE = Pattern.compile(INNER_SIGN);
    private static final Pattern EQUALS_INSIDE = Pattern.compile(INNER_EQUALS);
    private static final Pattern GUARD_INSIDE = Pattern.compile(INNER_START + "'('*[-+=@])");
    private static final Pattern ANY_CALL = Pattern.compile(CALL);
    private static final Pattern ANY_OPERAND = Pattern.compile(OPERAND);

    private Formulas() {}

    /** A text with a formula inside gets the apostrophe there and in front, so that its start shows any change. */
    public static String guard(String text) {
        if (SIGNS.matchesNoneOf(text)) {
            return text;
        }
        if (hasInnerFormula(text)) {
            return "'" + SIGN_INSIDE.matcher(text).replaceAll("$1'$2");
        }
        return isFormula(text) ? "'" + text : text;
    }

    /** The text that {@link #guard} made this of. What it cannot have made stays as it is. */
    public static String unguard(String text) {
        if (!text.startsWith("'")) {
            return text;
        }
        String rest = text.substring(1);
        String original = hasInnerFormula(rest) ? GUARD_INSIDE.matcher(rest).replaceAll("$1$2") : rest;
        return guard(original).equals(text) ? original : text;
    }

    /** {@link #guard} as SQL. Most text is settled by the first search. */
    public static String guardInSql(String text) {
        return """
                CASE WHEN NOT regexp_matches(%1$s, %2$s) THEN %1$s
                WHEN regexp_matches(%1$s, %3$s) THEN '''' || regexp_replace(%1$s, %4$s, '\\1''\\2', 'g')
                WHEN regexp_matches(%1$s, %5$s) AND NOT regexp_full_match(%1$s, %6$s) THEN '''' || %1$s
                ELSE %1$s END""".formatted(
                        text,
                        DUCKDB.string(ANY_SIGN),
                        DUCKDB.string("(?s)%s.*%s|%s.*(?:%s)".formatted(INNER_EQUALS, OPERAND, INNER_SIGN, CALL)),
                        DUCKDB.string(INNER_SIGN),
                        DUCKDB.string("^" + SIGNED),
                        DUCKDB.string(HARMLESS));
    }

    /**
     * The SQL for whether {@link #unguard} may change a text. Comparing is the quickest way to see its first character.
     */
    public static String mayBeGuarded(String text) {
        return "CASE WHEN %1$s < '(' AND %1$s >= '''' THEN regexp_matches(%1$s, %2$s) END"
                .formatted(text, DUCKDB.string(ANY_SIGN));
    }

    private static boolean isFormula(String text) {
        return SIGNED_TEXT.matcher(text).lookingAt()
                && !HARMLESS_TEXT.matcher(text).matches();
    }

    private static boolean hasInnerFormula(String text) {
        return follows(ANY_OPERAND, EQUALS_INSIDE, text) || follows(ANY_CALL, SIGN_INSIDE, text);
    }

    /** Two searches, because Java would take quadratic time for one pattern with {@code .*} in it. */
    private static boolean follows(Pattern later, Pattern earlier, String text) {
        Matcher first = earlier.matcher(text);
        return first.find() && later.matcher(text).find(first.end());
    }
}
