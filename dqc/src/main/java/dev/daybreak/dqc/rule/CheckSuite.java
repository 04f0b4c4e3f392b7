package dev.daybreak.dqc.rule;

import dev.daybreak.sql.problem.Position;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The rules that one table is judged by.
 *
 * @param hasDefault whether the first rule is the {@code not_empty warn} that Daybreak adds by default. Unlike a
 *     warning that a user wrote, that rule can also block
 */
public record CheckSuite(List<Rule> rules, boolean allowEmpty, boolean hasDefault, Watches watches) {

    private static final Rule DEFAULT_RULE =
            Check.parse("not_empty warn", "", Position.NONE).rule().orElseThrow();

    public CheckSuite {
        rules = List.copyOf(rules);
    }

    /**
     * Gathers the checks that apply to a table. A rule given twice counts once.
     *
     * @param withDefault whether the table gets {@code not_empty warn} and {@code drift warn} unless the checks settle
     *     the matter themselves
     */
    public static CheckSuite of(List<Check> checks, boolean withDefault) {
        List<Rule> given =
                checks.stream().flatMap(check -> check.rule().stream()).toList();
        boolean allowEmpty = checks.stream().anyMatch(check -> check.directive() instanceof Directive.AllowEmpty);
        Map<String, Rule> byText = new LinkedHashMap<>();
        boolean hasDefault = withDefault && !allowEmpty && given.stream().noneMatch(Rule::setsFewestRows);
        if (hasDefault) {
            byText.put(DEFAULT_RULE.text(), DEFAULT_RULE);
        }
        given.forEach(rule -> byText.putIfAbsent(rule.text(), rule));
        return new CheckSuite(List.copyOf(byText.values()), allowEmpty, hasDefault, Watches.of(checks, withDefault));
    }

    /** Everything that the rules measure, once each. */
    public List<Series> measures() {
        Map<String, Series> byKey = new LinkedHashMap<>();
        rules.forEach(rule -> rule.measures().forEach(series -> byKey.putIfAbsent(series.key(), series)));
        return List.copyOf(byKey.values());
    }

    /** Whether the user wrote any of the rules. */
    public boolean hasOwnRules() {
        return rules.size() > (hasDefault ? 1 : 0) || !watches.rules().isEmpty();
    }

    public boolean isEmpty() {
        return rules.isEmpty() && watches.rules().isEmpty() && !watches.byDefault();
    }
}
