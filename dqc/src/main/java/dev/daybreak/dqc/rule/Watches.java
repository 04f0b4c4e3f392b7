package dev.daybreak.dqc.rule;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The {@code drift} and {@code allow_drift} lines of one table, which say what columns are watched for drift.
 *
 * @param byDefault whether {@link #DEFAULT} watches the columns that no line names, provided that the table has dated
 *     partitions
 */
public record Watches(List<Directive.Drift> rules, List<Directive.AllowDrift> allowed, boolean byDefault) {
    /** The rule that applies unless the table's checks say otherwise. */
    public static final Directive.Drift DEFAULT = new Directive.Drift("drift warn", List.of(), Level.WARN);

    public Watches {
        rules = List.copyOf(rules);
        allowed = List.copyOf(allowed);
    }

    static Watches of(List<Check> checks, boolean withDefault) {
        List<Directive> directives = checks.stream().map(Check::directive).toList();
        Map<String, Directive.Drift> byText = new LinkedHashMap<>();
        Iterables.filter(directives, Directive.Drift.class).forEach(rule -> byText.putIfAbsent(rule.text(), rule));
        List<Directive.AllowDrift> allowed =
                Lists.newArrayList(Iterables.filter(directives, Directive.AllowDrift.class));
        boolean settled = byText.values().stream()
                        .anyMatch(rule -> rule.columns().isEmpty())
                || allowed.stream().anyMatch(allowance -> allowance.columns().isEmpty());
        return new Watches(List.copyOf(byText.values()), allowed, withDefault && !settled);
    }

    /** The columns that some line names. A watch on all columns leaves them to that line. */
    public List<SqlFragment> named() {
        return Stream.concat(
                        rules.stream().flatMap(rule -> rule.columns().stream()),
                        allowed.stream().flatMap(allowance -> allowance.columns().stream()))
                .toList();
    }
}
