package dev.daybreak.dqc.rule;

import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text of a check line, cut into tokens. It knows just enough SQL to tell the rule's own words from those inside
 * strings, parentheses and CASE, and leaves the rest to the SQL parser.
 */
final class RuleSource {

    private static final Pattern TOKEN = Pattern.compile("""
            (?<skip> [\\s\\p{Z}]++ | --.*+ )
            | (?<string> '(?:[^'\\\\]++|\\\\.)*+' | "(?:[^"\\\\]++|\\\\.)*+" )
            | (?<word> [\\d.]++[eE][-+]\\d++ | (?:[\\p{L}\\p{N}_.]++ | `[^`]*+` | \\$\\{[^}]*+} | \\$\\[[^\\]]*+])++ )
            | <= | >= | <> | != | == | .
            """, Pattern.COMMENTS);
    private static final Set<String> QUERY_WORDS = Set.of("select", "with", "from");

    private final String text;
    private final String path;
    private final Position start;

    RuleSource(String text, String path, Position start) {
        this.text = text;
        this.path = path;
        this.start = start;
    }

    String path() {
        return path;
    }

    Position positionAt(int offset) {
        return new Position(start.line(), start.column() + offset);
    }

    DaybreakException error(int offset, String message) {
        return new DaybreakException(Problem.error(path, positionAt(offset), ErrorCode.INVALID_CHECK, message));
    }

    /** The outermost tokens of the whole line. */
    TokenStream tokens() {
        List<RuleToken> tokens = nest(scan(0, text.length()));
        if (!tokens.isEmpty() && tokens.get(tokens.size() - 1).is(";")) {
            tokens = tokens.subList(0, tokens.size() - 1);
        }
        return new TokenStream(
                this,
                tokens,
                tokens.isEmpty() ? 0 : tokens.get(tokens.size() - 1).end());
    }

    /** The outermost tokens between a pair of parentheses. */
    TokenStream inside(RuleToken parenthesised) {
        int end = parenthesised.end() - 1;
        return new TokenStream(this, nest(scan(parenthesised.start() + 1, end)), end);
    }

    SqlFragment fragment(List<RuleToken> tokens) {
        int from = tokens.get(0).start();
        int to = tokens.get(tokens.size() - 1).end();
        StringBuilder canonical = new StringBuilder();
        boolean afterWord = false;
        List<RuleToken> flat = scan(from, to);
        for (RuleToken token : flat) {
            boolean word = token.kind() == RuleToken.Kind.WORD;
            canonical.append(word && afterWord ? " " : "").append(word ? token.lowerCase() : token.text());
            afterWord = word;
        }
        return new SqlFragment(
                text.substring(from, to), canonical.toString(), queryPlace(flat), path, positionAt(from));
    }

    private static SqlFragment.QueryPlace queryPlace(List<RuleToken> flat) {
        boolean atStart = true;
        for (int i = 1; i < flat.size(); i++) {
            boolean opened = flat.get(i - 1).is("(");
            atStart &= opened;
            if (opened && QUERY_WORDS.contains(flat.get(i).lowerCase())) {
                return atStart ? SqlFragment.QueryPlace.AT_START : SqlFragment.QueryPlace.INSIDE;
            }
        }
        return SqlFragment.QueryPlace.NOWHERE;
    }

    private List<RuleToken> scan(int from, int to) {
        List<RuleToken> tokens = new ArrayList<>();
        Matcher matcher = TOKEN.matcher(text).region(from, to);
        while (matcher.find()) {
            if (matcher.group("skip") != null) {
                continue;
            }
            RuleToken token = new RuleToken(kindOf(matcher), matcher.group(), matcher.start(), matcher.end());
            if (token.is("'") || token.is("\"") || token.is("`")) {
                throw error(token.start(), "this " + token.text() + " is never closed");
            }
            tokens.add(token);
        }
        return tokens;
    }

    private static RuleToken.Kind kindOf(Matcher match) {
        if (match.group("string") != null) {
            return RuleToken.Kind.STRING;
        }
        return match.group("word") != null ? RuleToken.Kind.WORD : RuleToken.Kind.SYMBOL;
    }

    private List<RuleToken> nest(List<RuleToken> flat) {
        List<RuleToken> outermost = new ArrayList<>();
        Deque<RuleToken> open = new ArrayDeque<>();
        for (RuleToken token : flat) {
            if (token.is("(") || token.is("case")) {
                open.push(token);
            } else if (!open.isEmpty() && token.is(open.element().is("(") ? ")" : "end")) {
                int from = open.pop().start();
                if (open.isEmpty()) {
                    outermost.add(
                            new RuleToken(RuleToken.Kind.NESTED, text.substring(from, token.end()), from, token.end()));
                }
            } else if (open.isEmpty()) {
                if (token.is(")")) {
                    throw error(token.start(), "this ) closes nothing");
                }
                outermost.add(token);
            }
        }
        if (!open.isEmpty()) {
            throw error(open.element().start(), "this " + open.element().text() + " is never closed");
        }
        return outermost;
    }
}
