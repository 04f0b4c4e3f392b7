package dev.daybreak.dqc.rule;

import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.Suggestions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A cursor over the tokens of a check line. It also makes the "expected …, found …" error for a token that does not
 * fit.
 */
final class TokenStream {

    private final RuleSource source;
    private final List<RuleToken> tokens;
    private final int endOffset;
    private int next;

    TokenStream(RuleSource source, List<RuleToken> tokens, int endOffset) {
        this.source = source;
        this.tokens = tokens;
        this.endOffset = endOffset;
    }

    Optional<RuleToken> peek() {
        return peek(0);
    }

    Optional<RuleToken> peek(int ahead) {
        return next + ahead < tokens.size() ? Optional.of(tokens.get(next + ahead)) : Optional.empty();
    }

    List<RuleToken> remaining() {
        return tokens.subList(next, tokens.size());
    }

    /** The offset of the next token, or of the end. */
    int offset() {
        return peek().map(RuleToken::start).orElse(endOffset);
    }

    Optional<RuleToken> takeIf(Predicate<RuleToken> wanted) {
        Optional<RuleToken> token = peek().filter(wanted);
        if (token.isPresent()) {
            next++;
        }
        return token;
    }

    boolean accept(String text) {
        return takeIf(token -> token.is(text)).isPresent();
    }

    /** Takes the tokens before the first that {@code stop} matches, of which there must be at least one. */
    List<RuleToken> takeUntil(Predicate<RuleToken> stop, String what) {
        int first = next;
        while (peek().filter(stop.negate()).isPresent()) {
            next++;
        }
        if (next == first) {
            throw expected(what);
        }
        return tokens.subList(first, next);
    }

    /** Takes a comma-separated list of SQL expressions that ends before the first token that {@code stop} matches. */
    List<SqlFragment> takeList(Predicate<RuleToken> stop, String what) {
        List<SqlFragment> items = new ArrayList<>();
        do {
            items.add(source.fragment(takeUntil(stop.or(token -> token.is(",")), what)));
        } while (accept(","));
        return items;
    }

    DaybreakException expected(String what) {
        return expected(what, List.of());
    }

    DaybreakException expected(String what, Collection<String> words) {
        String found = peek().map(token -> ", found " + token.text() + Suggestions.didYouMean(token.lowerCase(), words))
                .orElse("");
        return source.error(offset(), "expected " + what + found);
    }
}
