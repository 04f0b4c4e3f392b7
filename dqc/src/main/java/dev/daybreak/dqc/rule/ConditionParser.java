package dev.daybreak.dqc.rule;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads what follows the metric.
 *
 * <pre>
 * condition  = bounds [level]
 *            | ("change" | "rise" | "drop") "vs" reference {"," reference} thresholds
 *            | "change" "vs" reference {"," reference} bounds [level]
 *            | "anomaly" ["rise" | "drop"] ["day_of_month"] [level]
 * bounds     = comparison operand | "between" operand "and" operand
 * thresholds = level amount [level amount] | amount [level]
 * </pre>
 */
final class ConditionParser {

    static final List<String> KEYWORDS = List.of("by", "between", "change", "rise", "drop", "anomaly", "warn", "block");

    private static final Pattern DAYS = Pattern.compile("(avg)?(\\d{1,9})d");

    private final RuleSource source;
    private final TokenStream tokens;
    private final MetricParser metrics;

    ConditionParser(RuleSource source, TokenStream tokens, MetricParser metrics) {
        this.source = source;
        this.tokens = tokens;
        this.metrics = metrics;
    }

    /** Whether the token ends a metric or a list of groups. */
    boolean opensCondition(RuleToken token) {
        return KEYWORDS.contains(token.lowerCase()) || isComparison(token);
    }

    boolean isAtCondition() {
        return tokens.peek()
                .filter(token -> opensCondition(token) && !isLevel(token))
                .isPresent();
    }

    Condition condition() {
        if (isAtBounds()) {
            return new Condition.Bounded(bounds(metrics::operand), level());
        }
        if (tokens.accept("anomaly")) {
            return new Condition.Anomaly(side().orElse(Direction.EITHER), tokens.accept("day_of_month"), level());
        }
        Direction direction = tokens.accept("change")
                ? Direction.EITHER
                : side().orElseThrow(() -> tokens.expected("a comparison, between, change, rise, drop or anomaly"));
        List<Reference> references = references();
        if (direction == Direction.EITHER && isAtBounds()) {
            List<Bound<Amount>> bounds = bounds(this::amount);
            return new Condition.Change(references, List.of(new Condition.Limit(level(), bounds)));
        }
        return new Condition.Change(references, thresholds(direction));
    }

    /** A rule blocks unless it ends in {@code warn}. */
    Level level() {
        return takeLevel().orElse(Level.BLOCK);
    }

    private Optional<Level> takeLevel() {
        return tokens.takeIf(ConditionParser::isLevel).map(token -> token.is("warn") ? Level.WARN : Level.BLOCK);
    }

    private Optional<Direction> side() {
        return tokens.takeIf(token -> token.is("rise") || token.is("drop"))
                .map(token -> token.is("rise") ? Direction.RISE : Direction.DROP);
    }

    private boolean isAtBounds() {
        return tokens.peek()
                .filter(token -> token.is("between") || isComparison(token))
                .isPresent();
    }

    private <T extends Operand> List<Bound<T>> bounds(Function<List<RuleToken>, T> operand) {
        int offset = tokens.offset();
        Optional<Comparison> comparison =
                tokens.takeIf(ConditionParser::isComparison).flatMap(token -> Comparison.ofSymbol(token.text()));
        if (comparison.isPresent()) {
            return List.of(new Bound<>(comparison.get(), operand.apply(operandTokens())));
        }
        tokens.accept("between");
        T low = operand.apply(operandTokens());
        if (!tokens.accept("and")) {
            throw tokens.expected("and");
        }
        T high = operand.apply(operandTokens());
        if (low instanceof Amount from && high instanceof Amount to && exceeds(from, to)) {
            throw source.error(offset, "no value lies between these bounds; write the lower one first");
        }
        return List.of(new Bound<>(Comparison.AT_LEAST, low), new Bound<>(Comparison.AT_MOST, high));
    }

    private List<RuleToken> operandTokens() {
        return tokens.takeUntil(token -> opensCondition(token) || token.is("and") || token.is(","), "a number");
    }

    private Amount amount(List<RuleToken> words) {
        return metrics.amount(words)
                .orElseThrow(() -> source.error(
                        words.get(0).start(),
                        "expected a number or a percentage, found "
                                + source.fragment(words).text()));
    }

    private List<Reference> references() {
        if (!tokens.accept("vs")) {
            throw tokens.expected("vs and what to compare with, such as vs 1d");
        }
        List<Reference> references = new ArrayList<>();
        do {
            references.add(reference());
        } while (tokens.accept(","));
        return references;
    }

    private Reference reference() {
        if (tokens.accept("month_start")) {
            return new Reference(Reference.Kind.MONTH_START, 0);
        }
        if (tokens.accept("previous")) {
            return new Reference(Reference.Kind.PREVIOUS, 0);
        }
        if (tokens.accept("previous_workday")) {
            return new Reference(Reference.Kind.PREVIOUS_WORKDAY, 0);
        }
        Matcher days = DAYS.matcher(tokens.peek().map(RuleToken::lowerCase).orElse(""));
        if (!days.matches()) {
            throw tokens.expected(
                    "1d, avg7d, month_start, previous or previous_workday",
                    List.of("month_start", "previous", "previous_workday"));
        }
        int count = Integer.parseInt(days.group(2));
        if (count < 1 || count > Reference.MOST_DAYS) {
            throw source.error(tokens.offset(), "a reference lies 1 to " + Reference.MOST_DAYS + " days back");
        }
        tokens.accept(days.group());
        return new Reference(days.group(1) == null ? Reference.Kind.DAYS_AGO : Reference.Kind.AVERAGE, count);
    }

    private List<Condition.Limit> thresholds(Direction direction) {
        int offset = tokens.offset();
        Map<Level, Amount> thresholds = new EnumMap<>(Level.class);
        Optional<Level> level = takeLevel();
        if (level.isEmpty()) {
            Amount threshold = threshold();
            thresholds.put(level(), threshold);
        }
        for (; level.isPresent(); level = takeLevel()) {
            if (thresholds.put(level.get(), threshold()) != null) {
                throw source.error(offset, "a rule has one warn threshold and one block threshold at most");
            }
        }
        Amount warn = thresholds.get(Level.WARN);
        Amount block = thresholds.get(Level.BLOCK);
        if (warn != null && block != null && exceeds(warn, block)) {
            throw source.error(offset, "the block threshold must lie further out than the warn threshold");
        }
        return thresholds.entrySet().stream()
                .map(entry -> limit(entry.getKey(), direction, entry.getValue()))
                .toList();
    }

    private Amount threshold() {
        int offset = tokens.offset();
        if (tokens.peek().filter(token -> token.text().matches("[-+.\\d].*")).isEmpty()) {
            throw tokens.expected("a threshold, such as warn 20% block 50%", List.of("warn", "block"));
        }
        Amount threshold = amount(operandTokens());
        if (threshold.value().compareTo(BigDecimal.ZERO) < 0) {
            throw source.error(offset, "a threshold has no sign; rise and drop give the direction");
        }
        return threshold;
    }

    private static Condition.Limit limit(Level level, Direction direction, Amount threshold) {
        List<Bound<Amount>> bounds = new ArrayList<>();
        if (direction.limitsDrop()) {
            bounds.add(new Bound<>(Comparison.AT_LEAST, threshold.negate()));
        }
        if (direction.limitsRise()) {
            bounds.add(new Bound<>(Comparison.AT_MOST, threshold));
        }
        return new Condition.Limit(level, bounds);
    }

    private static boolean exceeds(Amount first, Amount second) {
        return first.percent() == second.percent() && first.value().compareTo(second.value()) > 0;
    }

    private static boolean isComparison(RuleToken token) {
        return Comparison.ofSymbol(token.text()).isPresent();
    }

    private static boolean isLevel(RuleToken token) {
        return token.is("warn") || token.is("block");
    }
}
