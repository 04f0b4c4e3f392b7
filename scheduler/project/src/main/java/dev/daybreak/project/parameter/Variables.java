package dev.daybreak.project.parameter;

import dev.daybreak.project.config.Located;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.syntax.Placeholder;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The variables that a script can use at one scheduled time: the built-in ones, and layers of definitions. */
public final class Variables {
    private static final Map<String, DateExpression> BUILT_IN = Map.of(
            "bizdate", DateExpression.BIZDATE,
            "cyctime", DateExpression.CYCTIME,
            "gmtdate", new DateExpression(false, "yyyymmdd", 0, Duration.ZERO),
            "bizmonth", new DateExpression(false, "yyyymm", -1, Duration.ZERO),
            "bdp.system.bizdate", DateExpression.BIZDATE,
            "bdp.system.cyctime", DateExpression.CYCTIME);

    /** DataWorks spells its built-in values without braces in definitions: {@code dt=$bizdate}. */
    private static final Pattern REFERENCE = Pattern.compile(
            "\\$\\{(?<braced>[^{}]*)}|\\$\\[(?<bracketed>[^\\[\\]]*)]|\\$(?<bare>bizdate|cyctime|gmtdate|bizmonth)(?![a-zA-Z0-9])");

    private static final Pattern QUOTES_AND_SPACES = Pattern.compile("[`'\"\\s]");
    private static final int LONGEST_VALUE = 1 << 20;
    private static final int LONGEST_CHAIN = 20;

    private final Map<String, Located> definitions;
    private final Function<DateExpression, String> dates;

    private Variables(Map<String, Located> definitions, Function<DateExpression, String> dates) {
        this.definitions = definitions;
        this.dates = dates;
    }

    /** Only the built-in variables. */
    public static Variables at(LocalDateTime scheduledTime) {
        return new Variables(Map.of(), date -> date.valueAt(scheduledTime));
    }

    /** For text that belongs to no run, and so may use only constants. */
    public static Variables withoutDate() {
        return new Variables(Map.of(), date -> {
            throw new DaybreakException(ErrorCode.UNDEFINED_VARIABLE, "a date has a value only in a task");
        });
    }

    public static boolean isBuiltIn(String name) {
        return BUILT_IN.containsKey(name);
    }

    /** With more definitions, which win over the present ones. */
    public Variables with(Map<String, Located> more) {
        if (more.isEmpty()) {
            return this;
        }
        Map<String, Located> all = new HashMap<>(definitions);
        all.putAll(more);
        return new Variables(all, dates);
    }

    /** With the values of {@code --param}, which may be expressions too. */
    public Variables overriddenBy(Map<String, String> overrides) {
        Map<String, Located> more = new HashMap<>();
        overrides.forEach((name, value) -> more.put(name, new Located(value, "--param " + name, Position.NONE)));
        return with(more);
    }

    /** The script with its variables bound. */
    public SourceText bind(SourceText script) {
        return script.substitute(placeholder -> valueOf(placeholder, script.path()));
    }

    /** Plain text, such as a path or a table's name, with its variables bound. */
    public String expand(Located text) {
        return expand(text, List.of());
    }

    /** The table that a name, as written in a script or an annotation, means. */
    public TableName table(Located written, ProjectNames names) {
        return names.table(QUOTES_AND_SPACES.matcher(expand(written)).replaceAll(""));
    }

    /** The same variables with each date left as a placeholder in a standard spelling, so equal on every day. */
    public Variables undated() {
        return new Variables(definitions, DateExpression::canonical);
    }

    /** Every variable's value, by name, leaving out those that need an unset environment variable. */
    public SortedMap<String, String> values() {
        SortedMap<String, String> values = new TreeMap<>();
        for (String name : names()) {
            try {
                values.put(name, expand(new Located("${" + name + "}", "", Position.NONE)));
            } catch (DaybreakException e) {
                if (e.problem().code() != ErrorCode.INVALID_CONFIG) {
                    throw e;
                }
            }
        }
        return values;
    }

    /** The variables that have one of some definitions, or refer to one that has, however indirectly. */
    public Set<String> builtFrom(Predicate<Located> source) {
        Map<String, Located> unset = new HashMap<>();
        definitions.forEach((name, definition) -> {
            if (source.test(definition)) {
                unset.put(name, new Located("${env:}", definition.path(), definition.position()));
            }
        });
        if (unset.isEmpty()) {
            return Set.of();
        }
        // They are the ones that lose their value when those definitions need an unset environment variable.
        Set<String> built = new TreeSet<>(values().keySet());
        built.removeAll(with(unset).values().keySet());
        return built;
    }

    private Optional<String> valueOf(Placeholder placeholder, String path) {
        Located use = new Located(placeholder.text(), path, placeholder.position());
        return placeholder.hasBraces()
                ? Optional.of(named(placeholder.body(), use, List.of()))
                : date(placeholder.body(), false, use);
    }

    /** {@code open} holds the definitions being expanded, outermost first. */
    private String expand(Located text, List<String> open) {
        StringBuilder result = new StringBuilder();
        Matcher reference = REFERENCE.matcher(text.text());
        while (reference.find()) {
            reference.appendReplacement(result, "");
            result.append(resolve(reference, text, open));
            if (result.length() > LONGEST_VALUE) {
                throw text.refusal(
                        ErrorCode.LIMIT_EXCEEDED, "this value is over " + LONGEST_VALUE + " characters long");
            }
        }
        return reference.appendTail(result).toString();
    }

    private String resolve(MatchResult reference, Located text, List<String> open) {
        Located use = text.slice(reference.start(), reference.end());
        if (reference.group(1) != null) {
            return named(reference.group(1).strip(), use, open);
        }
        if (reference.group(2) != null) {
            return date(reference.group(2).strip(), false, use).orElseGet(() -> notADate(use));
        }
        return builtIn(reference.group(3), use).orElseThrow();
    }

    /** A JSON path such as {@code $[0]} is kept; letters suggest a date with a slip in it. */
    private static String notADate(Located use) {
        if (use.text().matches("\\$\\[\\s*[a-zA-Z].*")) {
            throw use.refusal(
                    ErrorCode.INVALID_ARGUMENT,
                    use.text() + " is not a date expression; its fields are yyyy, yy, mm, dd, hh24, hh, mi and ss");
        }
        return use.text();
    }

    private String named(String name, Located use, List<String> open) {
        Located definition = definitions.get(name);
        if (definition != null && !open.contains(name)) {
            if (open.size() == LONGEST_CHAIN) {
                throw use.refusal(
                        ErrorCode.LIMIT_EXCEEDED,
                        "variables refer to each other over " + LONGEST_CHAIN + " levels deep");
            }
            List<String> deeper = new ArrayList<>(open);
            deeper.add(name);
            return expand(definition, deeper);
        }
        // Inside its own definition a name has its built-in meaning, as in bizdate=${bizdate}.
        return builtIn(name, use).or(() -> date(name, true, use)).orElseThrow(() -> undefined(name, use, open));
    }

    private Optional<String> builtIn(String name, Located use) {
        return Optional.ofNullable(BUILT_IN.get(name)).map(date -> placed(use, () -> dates.apply(date)));
    }

    private Optional<String> date(String body, boolean braces, Located use) {
        return placed(use, () -> DateExpression.parse(body, braces).map(dates));
    }

    private static <T> T placed(Located use, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (DaybreakException e) {
            throw use.refusal(
                    e.problem().code(), use.text() + ": " + e.problem().message());
        }
    }

    private DaybreakException undefined(String name, Located use, List<String> open) {
        if (open.contains(name)) {
            String path = String.join(" -> ", open.subList(open.indexOf(name), open.size()));
            return use.refusal(ErrorCode.CYCLE, name + " is defined by itself: " + path + " -> " + name);
        }
        if (name.startsWith("env:")) {
            return use.refusal(
                    ErrorCode.INVALID_CONFIG,
                    open.isEmpty()
                            ? use.text() + " works only in daybreak.yml; pass it on under params there"
                            : "the environment variable " + name.substring("env:".length()) + " is not set");
        }
        String suggestion = Suggestions.didYouMean(name, names());
        String advice = "; give it one under params in daybreak.yml, or with --@param=" + name + "=...";
        return use.refusal(
                ErrorCode.UNDEFINED_VARIABLE,
                use.text() + " has no value" + (suggestion.isEmpty() ? advice : suggestion));
    }

    private Set<String> names() {
        Set<String> names = new TreeSet<>(BUILT_IN.keySet());
        names.addAll(definitions.keySet());
        return names;
    }
}
