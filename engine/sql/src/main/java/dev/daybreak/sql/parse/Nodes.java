package dev.daybreak.sql.parse;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.daybreak.sql.parse.MaxComputeParser.CommentContext;
import dev.daybreak.sql.parse.MaxComputeParser.MemberContext;
import dev.daybreak.sql.parse.MaxComputeParser.NameListContext;
import dev.daybreak.sql.parse.MaxComputeParser.NamesContext;
import dev.daybreak.sql.parse.MaxComputeParser.QualifiedNameContext;
import dev.daybreak.sql.parse.MaxComputeParser.TextContext;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.Hint;
import dev.daybreak.sql.syntax.Literal;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.QualifiedName;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * Holds what all the builders of one statement share. It turns tokens into spans and names, and counts how deep the
 * tree has become so that {@link Limits} can be enforced.
 */
final class Nodes {
    private static final Splitter DOTS = Splitter.on('.');

    private final SourceText source;
    private final List<? extends Token> tokens;
    private int chained;
    private @Nullable Span lastRepeated;

    Nodes(SourceText source, List<? extends Token> tokens) {
        this.source = source;
        this.tokens = tokens;
    }

    /** The statement's tokens, hints among them. A token's index is its place in this list. */
    List<? extends Token> tokens() {
        return tokens;
    }

    Span span(Token first, Token last) {
        return source.span(first.getStartIndex(), Math.max(first.getStartIndex(), last.getStopIndex() + 1));
    }

    Span span(Token token) {
        return span(token, token);
    }

    Span span(ParserRuleContext context) {
        return span(context.getStart(), context.getStop());
    }

    /** The empty span just after a token. */
    Span after(Token token) {
        return source.span(token.getStopIndex() + 1, token.getStopIndex() + 1);
    }

    Name name(Token token) {
        Span span = span(token);
        return new Name(span, token.getType() == MaxComputeLexer.IDENTIFIER ? span.text() : nameAsTyped(token));
    }

    private String nameAsTyped(Token token) {
        Span span = span(token);
        String value = switch (token.getType()) {
            case MaxComputeLexer.QUOTED_NAME ->
                span.text().substring(1, span.text().length() - 1).replace("``", "`");
            case MaxComputeLexer.STRING -> string(token);
            case MaxComputeLexer.VARIABLE -> span.text().substring(1);
            default -> span.text();
        };
        if (value.isBlank()) {
            throw span.error(ErrorCode.SYNTAX, "a name cannot be empty");
        }
        return value;
    }

    /** Of a rule that ends in a name. */
    Name name(ParserRuleContext context) {
        return name(context.getStop());
    }

    @Nullable
    Name optionalName(@Nullable ParserRuleContext context) {
        return optional(context, this::name);
    }

    List<Name> names(NamesContext context) {
        return map(context.newName(), this::name);
    }

    List<Name> names(@Nullable NameListContext context) {
        return context == null ? List.of() : names(context.names());
    }

    QualifiedName qualifiedName(QualifiedNameContext context) {
        if (context.getChildCount() == 1 && context.getStart().getType() != MaxComputeLexer.QUOTED_NAME) {
            Name only = name(context.getStart());
            return new QualifiedName(only.span(), List.of(only.value()));
        }
        return qualifiedName(context.name(), context.member());
    }

    /** The name of a table in another database, where the case of its letters may matter. */
    QualifiedName outsideName(QualifiedNameContext context) {
        return qualifiedName(context.name(), context.member(), part -> nameAsTyped(part.getStop()));
    }

    QualifiedName qualifiedName(ParserRuleContext first, List<MemberContext> members) {
        return qualifiedName(first, members, part -> name(part).value());
    }

    private QualifiedName qualifiedName(
            ParserRuleContext first, List<MemberContext> members, Function<ParserRuleContext, String> spelling) {
        ParserRuleContext last = members.isEmpty() ? first : members.get(members.size() - 1);
        Span span = span(first.getStart(), last.getStop());
        // `shop.orders` in one pair of backquotes is common, and no table has a dot in its name.
        List<String> parts = new ArrayList<>(DOTS.splitToList(spelling.apply(first)));
        for (ParserRuleContext member : members) {
            parts.addAll(DOTS.splitToList(spelling.apply(member)));
        }
        if (parts.contains("")) {
            throw span.error(ErrorCode.SYNTAX, "a name cannot be empty");
        }
        return new QualifiedName(span, parts);
    }

    String string(Token token) {
        return StringLiterals.value(span(token));
    }

    Literal.Text text(TextContext context) {
        return new Literal.Text(
                span(context),
                context.STRING().stream().map(part -> string(part.getSymbol())).collect(joining()));
    }

    @Nullable
    String comment(@Nullable CommentContext context) {
        return context == null ? null : text(context.text()).value();
    }

    long wholeNumber(Token token, String what, long least, long most) {
        Long value = Longs.tryParse(token.getText());
        if (value == null || value < least || value > most) {
            throw span(token).error(ErrorCode.SYNTAX, what + " must be a whole number from " + least + " to " + most);
        }
        return value;
    }

    /** The hints that follow any token from the first to the last. */
    List<Hint> hints(Token from, Token to) {
        List<Hint> hints = new ArrayList<>();
        for (int at = from.getTokenIndex() + 1; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            if (token.getType() == MaxComputeLexer.HINT) {
                hints.addAll(Hints.read(source, token));
            } else if (at > to.getTokenIndex()) {
                break;
            }
        }
        hints.forEach(this::checkSplitSize);
        return hints;
    }

    private void checkSplitSize(Hint hint) {
        if (hint.name().value().equals("split_size")) {
            Integer megabytes = Ints.tryParse(String.join(",", hint.arguments()));
            if (megabytes == null || megabytes < 1) {
                throw hint.error(
                        ErrorCode.INVALID_SETTING,
                        "split_size takes a whole number of megabytes from 1 to " + Integer.MAX_VALUE);
            }
        }
    }

    /** Builds a part of the tree that will lie {@code links} operators or joins deep. */
    <T> T chain(int links, ParserRuleContext context, Supplier<T> builder) {
        chained += links;
        if (chained > Limits.CHAIN) {
            throw span(context)
                    .error(
                            ErrorCode.LIMIT_EXCEEDED,
                            "more than " + Limits.CHAIN
                                    + " operators or joins are chained here; compute a part of it in a table first");
        }
        T built = builder.get();
        chained -= links;
        return built;
    }

    /** Counts text that the tree will hold several times over, which nesting could make exponentially large. */
    void repeat(Span span, int times) {
        boolean nested = lastRepeated != null && span.contains(lastRepeated);
        if (nested || (long) times * span.text().length() > 100L * Limits.CHARACTERS) {
            throw span.error(ErrorCode.LIMIT_EXCEEDED, "this LIKE ANY or LIKE ALL is too large, or holds another");
        }
        lastRepeated = span;
    }

    /** A loop and not a stream, because builders recurse through it and a stream costs ten frames a level. */
    static <C, T> List<T> map(List<C> contexts, Function<C, T> builder) {
        List<T> built = new ArrayList<>(contexts.size());
        for (C context : contexts) {
            built.add(builder.apply(context));
        }
        return built;
    }

    static <C, T> @Nullable T optional(@Nullable C context, Function<C, T> builder) {
        return context == null ? null : builder.apply(context);
    }
}
