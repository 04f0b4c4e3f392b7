package dev.daybreak.engine.transfer.increment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import dev.daybreak.sql.plan.Increment;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Analyses the text of an incremental load's query. It derives the name under which the load's marks are stored, which
 * must stay the same when the select list is edited or a date in the query moves on. It also refuses a query with which
 * a mark would skip rows, such as one with a LIMIT.
 */
public final class SourceQuery {
    private static final Pattern DATE =
            Pattern.compile("'(19|20)\\d\\d[-/]?[01]\\d[-/]?[0-3]\\d([ T]?[\\d:.]+)?'|(19|20)\\d\\d[01]\\d[0-3]\\d");
    private static final Pattern TOKEN = Pattern.compile(
            "--[^\\n]*+|/\\*.*?\\*/|'[^']*+'|\"[^\"]*+\"|`[^`]*+`|[\\p{L}\\p{N}_]++|[^\\s;]", Pattern.DOTALL);
    private static final CharMatcher QUOTES = CharMatcher.anyOf("'\"`");
    private static final Set<String> CLAUSES = Set.of("select", "from", "where", "on", "having");
    private static final Set<String> CONNECTIVES = Set.of("and", "or");

    private final Plan.LoadQuery load;
    private final Increment increment;

    /** Without comments and layout. */
    private final List<String> words;

    public SourceQuery(Plan.LoadQuery load, Increment increment) {
        this.load = load;
        this.increment = increment;
        words = TOKEN.matcher(load.query())
                .results()
                .map(MatchResult::group)
                .filter(word -> !word.startsWith("--") && !word.startsWith("/*"))
                .map(word -> word.startsWith("'") || word.startsWith("\"") ? word : word.toLowerCase(Locale.ROOT))
                .toList();
    }

    /**
     * Names the rows that the load reads. Editing the select list keeps the name. Another FROM or WHERE means other
     * rows, about which the old mark says nothing.
     */
    public String name() {
        return String.join(
                " ",
                load.connection().toLowerCase(Locale.ROOT),
                increment.column().name(),
                digest(increment.everyRun() + " " + lastingWordsFrom(endOfSelectList())));
    }

    /** Changes with whatever could make the same row of the source arrive with other values. */
    public String shape() {
        return digest(lastingWordsFrom(0) + " "
                + load.target().table().allColumns().stream()
                        .map(column -> column.name() + " " + column.type())
                        .toList());
    }

    /** A mark holds only for a query that gives every row each time. */
    public void refuseIfPartial() {
        int limit = outermost("limit");
        if (limit >= 0 && at(limit + 1).matches("\\d+")) {
            throw new DaybreakException(
                    ErrorCode.INVALID_STATEMENT,
                    "the LIMIT would apply before the new rows are picked, so some would never be loaded; take it out");
        }
        for (int i = 0; i < words.size(); i++) {
            if (isDate(i) && !mayMove(i) && !increment.written().contains(QUOTES.trimFrom(at(i)))) {
                throw new DaybreakException(
                        ErrorCode.INVALID_STATEMENT,
                        "the query picks its rows by a date from a variable, %s, so the mark of one run could hide rows of the next; take out that condition or INCREMENTAL BY, or write out a date that is fixed"
                                .formatted(at(i)));
            }
        }
    }

    private List<String> lastingWordsFrom(int start) {
        return IntStream.range(start, words.size())
                .mapToObj(i -> isDate(i) && mayMove(i) ? "?" : at(i))
                .toList();
    }

    /**
     * Whether a date can move on from run to run without letting in rows below the mark. That is so if it is only
     * selected, is the end of the column's own range, or leaves out the rows that are old by another column.
     */
    private boolean mayMove(int date) {
        int clause = date;
        while (clause > 0 && !CLAUSES.contains(at(clause))) {
            clause--;
        }
        int term = date;
        while (term > clause && !CONNECTIVES.contains(at(term))) {
            term--;
        }
        List<String> before = words.subList(term, date);
        boolean ofTheColumn = before.stream()
                .anyMatch(word -> QUOTES.trimFrom(word)
                        .equalsIgnoreCase(increment.column().name()));
        return date < endOfSelectList() || at(clause).equals("select") || before.contains(ofTheColumn ? "<" : ">");
    }

    /** It is 0 for a query that begins with WITH, since what that reads stands before the outer FROM. */
    private int endOfSelectList() {
        return at(0).equals("select") ? Math.max(0, outermost("from")) : 0;
    }

    private boolean isDate(int index) {
        return DATE.matcher(at(index)).matches();
    }

    /** Where a word first stands outside all brackets, or -1. */
    private int outermost(String word) {
        int depth = 0;
        for (int i = 0; i < words.size(); i++) {
            if (depth == 0 && at(i).equals(word)) {
                return i;
            }
            depth += at(i).equals("(") ? 1 : at(i).equals(")") ? -1 : 0;
        }
        return -1;
    }

    private String at(int index) {
        return index < words.size() ? words.get(index) : "";
    }

    private static String digest(String text) {
        return Hashing.sha256().hashString(text, UTF_8).toString().substring(0, 16);
    }
}
