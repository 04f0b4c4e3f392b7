package dev.daybreak.sql.parse;

import com.google.common.base.CharMatcher;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.SourceText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/**
 * Splits a script into the tokens of its statements. It also decides what the lexer's rules cannot: which words are
 * keywords, and which brackets open a query.
 */
final class ScriptLexer {
    private final SourceText source;
    private final MaxComputeLexer lexer;
    private int previousType;

    ScriptLexer(SourceText source) {
        if (source.text().length() > Limits.CHARACTERS) {
            throw source.span(0, 0)
                    .error(
                            ErrorCode.LIMIT_EXCEEDED,
                            "the script is longer than " + Limits.CHARACTERS
                                    + " characters; split it, or keep its data in a file and LOAD that");
        }
        this.source = source;
        // ANTLR counts code points and spans count chars. With each surrogate masked, the two agree.
        this.lexer = new MaxComputeLexer(
                CharStreams.fromString(CharMatcher.inRange(Character.MIN_SURROGATE, Character.MAX_SURROGATE)
                        .replaceFrom(source.text(), '\uFFFD')));
    }

    /** The tokens of each statement. */
    List<List<CommonToken>> statements() {
        List<List<CommonToken>> statements = new StatementSplitter(source, read()).split();
        statements.forEach(ScriptLexer::markQueryBrackets);
        return statements;
    }

    List<CommonToken> allTokens() {
        List<CommonToken> tokens = read();
        markQueryBrackets(tokens);
        return tokens;
    }

    private List<CommonToken> read() {
        List<CommonToken> tokens = new ArrayList<>();
        for (CommonToken token = next(); token.getType() != Token.EOF; token = next()) {
            tokens.add(token);
        }
        return tokens;
    }

    private CommonToken next() {
        CommonToken token = (CommonToken) lexer.nextToken();
        if (token.getType() == MaxComputeLexer.IDENTIFIER && previousType != MaxComputeLexer.DOT) {
            token.setType(Keywords.tokenType(token.getText()));
        }
        previousType = token.getType();
        return token;
    }

    /**
     * In {@code ((SELECT ...) UNION ...)} the outer bracket opens a query, and in {@code ((SELECT ...) + 1)} it does
     * not. Matching the brackets here saves the parser from reading the inner query twice to find out.
     */
    private static void markQueryBrackets(List<CommonToken> tokens) {
        Deque<Integer> closers = new ArrayDeque<>();
        // For each bracket and each VALUES, the index after its end.
        int[] ends = new int[tokens.size()];
        for (int at = tokens.size() - 1; at >= 0; at--) {
            CommonToken token = tokens.get(at);
            if (token.getType() == MaxComputeLexer.CLOSE) {
                closers.push(at);
            } else if (token.getType() == MaxComputeLexer.VALUES) {
                markRows(tokens, at, ends);
            } else if (token.getType() == MaxComputeLexer.OPEN) {
                ends[at] = closers.isEmpty() ? tokens.size() : closers.pop() + 1;
                if (startsQuery(tokens, at + 1, ends)) {
                    token.setType(MaxComputeLexer.QUERY_OPEN);
                }
            }
        }
    }

    /** In {@code VALUES ((SELECT 1))} the outer bracket is a row's, though a query is all that it holds. */
    private static void markRows(List<CommonToken> tokens, int values, int[] ends) {
        int next = values;
        while ((next == values || typeAt(tokens, next) == MaxComputeLexer.COMMA) && isRow(tokens, next + 1, ends)) {
            tokens.get(next + 1).setType(MaxComputeLexer.OPEN);
            next = ends[next + 1];
        }
        ends[values] = next;
    }

    private static boolean startsQuery(List<CommonToken> tokens, int first, int[] ends) {
        return switch (typeAt(tokens, first)) {
            case MaxComputeLexer.SELECT, MaxComputeLexer.WITH -> true;

            // With an alias after its rows, VALUES is a table.
            case MaxComputeLexer.QUERY_OPEN, MaxComputeLexer.VALUES -> continuesQuery(typeAt(tokens, ends[first]));
            default -> false;
        };
    }

    private static boolean continuesQuery(int type) {
        return switch (type) {
            case MaxComputeLexer.CLOSE,
                    MaxComputeLexer.UNION,
                    MaxComputeLexer.INTERSECT,
                    MaxComputeLexer.EXCEPT,
                    MaxComputeLexer.MINUS,
                    MaxComputeLexer.ORDER,
                    MaxComputeLexer.DISTRIBUTE,
                    MaxComputeLexer.LIMIT -> true;
            default -> false;
        };
    }

    private static boolean isRow(List<CommonToken> tokens, int at, int[] ends) {
        return typeAt(tokens, at) == MaxComputeLexer.OPEN
                || (typeAt(tokens, at) == MaxComputeLexer.QUERY_OPEN
                        && typeAt(tokens, at + 1) == MaxComputeLexer.QUERY_OPEN
                        && typeAt(tokens, ends[at + 1]) == MaxComputeLexer.CLOSE);
    }

    private static int typeAt(List<CommonToken> tokens, int index) {
        return index < tokens.size() ? tokens.get(index).getType() : Token.EOF;
    }
}
