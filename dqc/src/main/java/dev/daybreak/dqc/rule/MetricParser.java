package dev.daybreak.dqc.rule;

import dev.daybreak.sql.problem.Suggestions;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads either side of a comparison: a named metric, an aggregate expression, a query or a number. */
final class MetricParser {

    private static final Map<String, Metric.Kind> NAMED = Arrays.stream(Metric.Kind.values())
            .filter(kind -> kind != Metric.Kind.AGGREGATE && kind != Metric.Kind.QUERY)
            .collect(Collectors.toUnmodifiableMap(Metric.Kind::word, kind -> kind));

    private static final Pattern AMOUNT =
            Pattern.compile("(?<number>[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:e[-+]?\\d{1,3})?) ?(?<unit>%|[kmgt]b)?");
    private static final List<String> SIZE_UNITS = List.of("", "kb", "mb", "gb", "tb");

    private final RuleSource source;

    MetricParser(RuleSource source) {
        this.source = source;
    }

    /**
     * Reads the metric that a rule opens with.
     *
     * @param alternatives the other words that a rule can open with, one of which a stray word may have meant
     * @param followed whether a condition follows, without which even a call may be a mistyped alternative
     */
    Metric subject(List<RuleToken> tokens, List<String> alternatives, boolean followed) {
        RuleToken first = tokens.get(0);
        if (!NAMED.containsKey(first.lowerCase())) {
            String suggestion = Suggestions.didYouMean(
                    first.lowerCase(),
                    Stream.concat(NAMED.keySet().stream(), alternatives.stream())
                            .sorted()
                            .toList());
            boolean aggregates = tokens.stream().anyMatch(token -> token.kind() == RuleToken.Kind.NESTED);
            if (!aggregates || (!followed && !suggestion.isEmpty())) {
                String hint = "; for a condition on each row, write every(…)";
                throw source.error(
                        first.start(),
                        "no metric or rule " + first.text() + (suggestion.isEmpty() ? hint : suggestion));
            }
        }
        return metric(tokens);
    }

    Operand operand(List<RuleToken> tokens) {
        return amount(tokens).map(Operand.class::cast).orElseGet(() -> metric(tokens));
    }

    Optional<Amount> amount(List<RuleToken> tokens) {
        Matcher matcher = AMOUNT.matcher(source.fragment(tokens).canonical());
        if (!matcher.matches()) {
            return Optional.empty();
        }
        BigDecimal number = new BigDecimal(matcher.group("number"));
        String unit = Optional.ofNullable(matcher.group("unit")).orElse("").toLowerCase(Locale.ROOT);
        return Optional.of(
                unit.equals("%")
                        ? new Amount(number.movePointLeft(2), true)
                        : new Amount(number.multiply(BigDecimal.valueOf(1024).pow(SIZE_UNITS.indexOf(unit))), false));
    }

    Metric call(Metric.Kind kind, RuleToken name, RuleToken parenthesised) {
        boolean predicate = kind.countsViolations();
        List<SqlFragment> arguments =
                source.inside(parenthesised).takeList(token -> false, predicate ? "a condition" : "a column");
        if (predicate && arguments.size() > 1) {
            throw source.error(name.start(), name.text() + " takes one condition; join several with AND");
        }
        Metric metric = new Metric(kind, arguments);
        if (kind == Metric.Kind.ORPHAN_COUNT && ForeignKey.of(metric).isEmpty()) {
            throw source.error(
                    name.start(),
                    "write " + name.text() + "(column, table.column) or " + name.text() + "(column, (SELECT …))");
        }
        return metric;
    }

    private Metric metric(List<RuleToken> tokens) {
        RuleToken first = tokens.get(0);
        Metric.Kind kind = NAMED.get(first.lowerCase());
        if (kind == null) {
            rejectStrayWord(tokens);
            SqlFragment sql = source.fragment(tokens);
            // An expression with a query in it may also aggregate the checked rows.
            boolean query = tokens.size() == 1 && sql.opensWithQuery();
            return new Metric(query ? Metric.Kind.QUERY : Metric.Kind.AGGREGATE, List.of(sql));
        }
        boolean takesArguments = kind.countsOffenders();
        if (takesArguments && (tokens.size() == 1 || !tokens.get(1).isParenthesised())) {
            throw source.error(first.end(), "expected ( after " + first.text());
        }
        int length = takesArguments ? 2 : 1;
        if (tokens.size() > length) {
            rejectStrayWord(tokens);
            throw source.error(
                    tokens.get(length).start(),
                    first.text() + " stands alone; to compute, use aggregates such as count(*) and count_if(…)");
        }
        return takesArguments ? call(kind, first, tokens.get(1)) : new Metric(kind, List.of());
    }

    /** A word straight after a complete expression is one of the rule's own, mistyped. */
    private void rejectStrayWord(List<RuleToken> tokens) {
        for (int i = 1; i < tokens.size(); i++) {
            RuleToken token = tokens.get(i);
            RuleToken before = tokens.get(i - 1);
            boolean afterValue = before.is("%") || (before.kind() != RuleToken.Kind.SYMBOL && !before.is("div"));
            if (afterValue && token.kind() == RuleToken.Kind.WORD && !token.is("div") && !isNumber(token)) {
                String suggestion = Suggestions.didYouMean(token.lowerCase(), ConditionParser.KEYWORDS);
                throw source.error(token.start(), "unexpected " + token.text() + suggestion);
            }
        }
    }

    private boolean isNumber(RuleToken token) {
        return amount(List.of(token)).isPresent();
    }
}
