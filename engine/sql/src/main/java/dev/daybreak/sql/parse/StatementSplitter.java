package dev.daybreak.sql.parse;

import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.SourceText;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/**
 * Finds where the statements of a script end. A semicolon ends one, except between BEGIN and END or before the ELSE of an
 * IF. Neither word is reserved, so their place decides whether they enclose a block.
 */
final class StatementSplitter {
    private final SourceText source;
    private final List<CommonToken> tokens;
    private final List<List<CommonToken>> statements = new ArrayList<>();
    private List<CommonToken> current = new ArrayList<>();
    private int counted;
    private int openBlocks;
    private int openBrackets;
    private int openCases;
    private Place place = Place.START;

    /** Where the next token stands in the innermost statement. */
    private enum Place {
        START,
        /** In the brackets after IF. */
        CONDITION,
        /** Before the AS of a function or a view. */
        HEAD,
        /** Just after that AS. */
        BODY,
        REST
    }

    StatementSplitter(SourceText source, List<CommonToken> tokens) {
        this.source = source;
        this.tokens = tokens;
    }

    /** The tokens of each statement, without its closing semicolon. Empty statements are left out. */
    List<List<CommonToken>> split() {
        for (int at = 0; at < tokens.size(); at++) {
            CommonToken token = tokens.get(at);
            if (token.getType() == MaxComputeLexer.SEMICOLON) {
                atSemicolon(at);
            } else if (token.getType() != MaxComputeLexer.HINT) {
                current.add(token);
                advance(at);
            } else if (place != Place.START) {
                current.add(token);
            }
        }
        endStatement();
        return statements;
    }

    private void atSemicolon(int at) {
        if (openBlocks == 0 && !isBeforeElse(at)) {
            endStatement();
        } else if (place != Place.START) {
            current.add(tokens.get(at));
        }
        restart();
    }

    private void advance(int at) {
        CommonToken token = tokens.get(at);
        if (opensBlock(token)) {
            token.setType(MaxComputeLexer.BLOCK_BEGIN);
            openBlocks++;
            restart();
        } else if (closesBlock(at)) {
            token.setType(MaxComputeLexer.BLOCK_END);
            openBlocks--;
            restart();
            if (openBlocks == 0 && typeAt(at + 1) != MaxComputeLexer.SEMICOLON && !isBeforeElse(at)) {
                endStatement();
            }
        } else {
            count(token);
            place = placeAfter(token);
        }
    }

    private boolean opensBlock(Token token) {
        return (place == Place.BODY || (place == Place.START && isInIf()))
                && token.getText().equalsIgnoreCase("begin");
    }

    /** The last statement of a block may lack its semicolon. */
    private boolean closesBlock(int at) {
        if (openBlocks == 0 || typeAt(at) != MaxComputeLexer.END) {
            return false;
        }
        boolean isLast = switch (typeAt(at + 1)) {
            case MaxComputeLexer.SEMICOLON, MaxComputeLexer.ELSE, Token.EOF -> true;
            default -> false;
        };
        return place == Place.START || (isLast && openCases == 0 && !awaitsName(typeAt(at - 1)));
    }

    private static boolean awaitsName(int type) {
        return switch (type) {
            case MaxComputeLexer.AS,
                    MaxComputeLexer.BY,
                    MaxComputeLexer.COMMA,
                    MaxComputeLexer.AND,
                    MaxComputeLexer.OR,
                    MaxComputeLexer.EQ,
                    MaxComputeLexer.NEQ,
                    MaxComputeLexer.LT,
                    MaxComputeLexer.LTE,
                    MaxComputeLexer.GT,
                    MaxComputeLexer.GTE,
                    MaxComputeLexer.PLUS,
                    MaxComputeLexer.DASH -> true;
            default -> false;
        };
    }

    private void count(Token token) {
        switch (token.getType()) {
            case MaxComputeLexer.OPEN -> openBrackets++;
            case MaxComputeLexer.CLOSE -> openBrackets--;
            case MaxComputeLexer.CASE -> openCases++;
            case MaxComputeLexer.END -> openCases = Math.max(0, openCases - 1);
            default -> {}
        }
        if (place == Place.START && ++counted > Limits.STATEMENTS) {
            throw new Nodes(source, tokens)
                    .span(token)
                    .error(
                            ErrorCode.LIMIT_EXCEEDED,
                            "the script has more than " + Limits.STATEMENTS + " statements; split it");
        }
    }

    private Place placeAfter(Token token) {
        return switch (place) {
            case START ->
                switch (token.getType()) {
                    case MaxComputeLexer.IF -> Place.CONDITION;
                    case MaxComputeLexer.ELSE -> Place.START;
                    case MaxComputeLexer.CREATE, MaxComputeLexer.FUNCTION -> Place.HEAD;
                    default -> Place.REST;
                };
            case CONDITION -> openBrackets == 0 ? Place.START : Place.CONDITION;
            case HEAD -> token.getType() == MaxComputeLexer.AS && openBrackets == 0 ? Place.BODY : Place.HEAD;
            case BODY, REST -> Place.REST;
        };
    }

    private boolean isInIf() {
        return !current.isEmpty() && current.get(0).getType() == MaxComputeLexer.IF;
    }

    private boolean isBeforeElse(int at) {
        return isInIf() && typeAt(at + 1) == MaxComputeLexer.ELSE;
    }

    private void restart() {
        place = Place.START;
        openBrackets = 0;
        openCases = 0;
    }

    private void endStatement() {
        if (!current.isEmpty()) {
            statements.add(current);
            current = new ArrayList<>();
        }
    }

    private int typeAt(int index) {
        return index < tokens.size() ? tokens.get(index).getType() : Token.EOF;
    }
}
