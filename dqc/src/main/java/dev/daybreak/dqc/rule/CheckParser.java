package dev.daybreak.dqc.rule;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Reads a check line.
 *
 * <pre>
 * check     = [table ":"] ("allow_empty" | drift | shorthand [groups] [level] | metric [groups] condition)
 * shorthand = "not_empty" | ("unique" | "not_null" | "every" | "references") "(" arguments ")"
 * drift     = "drift" ["(" columns ")"] [level] | "allow_drift" ["(" columns ")"]
 * groups    = "by" expression {"," expression}
 * </pre>
 */
final class CheckParser {

    /** Each shorthand demands that no row offends. */
    private static final Map<String, Metric.Kind> SHORTHANDS = Map.of(
            "unique", Metric.Kind.DUPLICATE_COUNT,
            "not_null", Metric.Kind.NULL_COUNT,
            "every", Metric.Kind.VIOLATION_COUNT,
            "references", Metric.Kind.ORPHAN_COUNT);

    private static final List<String> OPENING_WORDS =
            List.of("not_empty", "allow_empty", "unique", "not_null", "every", "references", "drift", "allow_drift");

    private final RuleSource source;
    private final TokenStream tokens;
    private final MetricParser metrics;
    private final ConditionParser conditions;

    CheckParser(RuleSource source) {
        this.source = source;
        this.tokens = source.tokens();
        this.metrics = new MetricParser(source);
        this.conditions = new ConditionParser(source, tokens, metrics);
    }

    Check check() {
        Optional<SqlFragment> table = table();
        Directive directive = directive();
        if (tokens.peek().isPresent()) {
            throw tokens.peek()
                            .filter(token -> token.is("and") || token.is(","))
                            .isPresent()
                    ? source.error(tokens.offset(), "a check holds one rule, and its numbers have no commas")
                    : tokens.expected("the end of the rule", List.of("warn", "block"));
        }
        return new Check(table, directive, source.path(), source.positionAt(0));
    }

    private Optional<SqlFragment> table() {
        if (tokens.peek(1).filter(token -> token.is(":")).isEmpty()) {
            return Optional.empty();
        }
        RuleToken name = tokens.takeIf(token -> token.kind() == RuleToken.Kind.WORD)
                .orElseThrow(() -> tokens.expected("a table name"));
        tokens.accept(":");
        return Optional.of(source.fragment(List.of(name)));
    }

    private Directive directive() {
        RuleToken first = tokens.peek().orElseThrow(() -> tokens.expected("a rule, such as not_empty"));
        String text = source.fragment(tokens.remaining()).text();
        if (tokens.accept("allow_empty")) {
            return new Directive.AllowEmpty();
        }
        if (tokens.accept("allow_drift")) {
            return new Directive.AllowDrift(text, columns());
        }
        return tokens.accept("drift") ? new Directive.Drift(text, columns(), conditions.level()) : rule(first, text);
    }

    private List<SqlFragment> columns() {
        return tokens.takeIf(RuleToken::isParenthesised)
                .map(list -> source.inside(list).takeList(token -> false, "a column"))
                .orElse(List.of());
    }

    private Rule rule(RuleToken first, String text) {
        if (tokens.accept("not_empty")) {
            return shorthand(text, Metric.ROW_COUNT, Comparison.GREATER);
        }
        Metric.Kind offenders = SHORTHANDS.get(first.lowerCase());
        if (offenders != null) {
            tokens.accept(first.text());
            RuleToken arguments = tokens.takeIf(RuleToken::isParenthesised)
                    .orElseThrow(() -> tokens.expected("( after " + first.text()));
            return shorthand(text, metrics.call(offenders, first, arguments), Comparison.EQUAL);
        }
        List<RuleToken> words =
                tokens.takeUntil(token -> token.is("by") || conditions.opensCondition(token), "a metric");
        Metric metric = metrics.subject(words, OPENING_WORDS, conditions.isAtCondition() || isAtGroups());
        List<SqlFragment> groupBy = groups(metric);
        int conditionStart = tokens.offset();
        Condition condition = conditions.condition();
        if (metric.kind().isRate() && boundsOf(condition).anyMatch(CheckParser::isBeyondAnyRate)) {
            throw source.error(conditionStart, metric.label() + " lies between 0 and 1; write 5% or 0.05, not 5");
        }
        return new Rule(text, metric, groupBy, condition);
    }

    private static Stream<? extends Bound<?>> boundsOf(Condition condition) {
        if (condition instanceof Condition.Change change) {
            return change.limits().stream().flatMap(limit -> limit.bounds().stream());
        }
        return condition instanceof Condition.Bounded bounded ? bounded.bounds().stream() : Stream.empty();
    }

    /** Such a bound could never be broken, and has lost its percent sign. */
    private static boolean isBeyondAnyRate(Bound<?> bound) {
        if (!(bound.operand() instanceof Amount amount) || amount.percent()) {
            return false;
        }
        int againstOne = amount.value().abs().compareTo(BigDecimal.ONE);
        return againstOne > 0 || (againstOne == 0 && bound.comparison() == Comparison.AT_MOST);
    }

    private Rule shorthand(String text, Metric metric, Comparison withZero) {
        List<SqlFragment> groupBy = groups(metric);
        Bound<Operand> bound = new Bound<>(withZero, new Amount(BigDecimal.ZERO, false));
        return new Rule(text, metric, groupBy, new Condition.Bounded(List.of(bound), conditions.level()));
    }

    private boolean isAtGroups() {
        return tokens.peek().filter(token -> token.is("by")).isPresent();
    }

    private List<SqlFragment> groups(Metric metric) {
        int offset = tokens.offset();
        if (!tokens.accept("by")) {
            return List.of();
        }
        if (!metric.kind().groupable()) {
            throw source.error(offset, metric.label() + " is one number for the whole table, so it has no groups");
        }
        return tokens.takeList(conditions::opensCondition, "a column to group by");
    }
}
