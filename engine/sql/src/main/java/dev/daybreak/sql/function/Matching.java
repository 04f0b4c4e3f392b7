package dev.daybreak.sql.function;

import static java.util.stream.Collectors.joining;

import dev.daybreak.sql.regex.Flavour;
import dev.daybreak.sql.regex.PcreToJava;
import dev.daybreak.sql.regex.Re2Pattern;
import dev.daybreak.sql.regex.Replacements;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Builds the templates for functions that take a regular expression. DuckDB's own matcher, RE2, is fast, but does not
 * read every pattern as MaxCompute does. So a template uses RE2 where it is known to agree, and calls back into Java
 * for other patterns, and for the few kinds of text on which the two differ.
 */
final class Matching {
    /** Unicode sets these aside for a program's own marks in a text. */
    static final String OPEN = "'\uFDD0'";

    static final String CLOSE = "'\uFDD1'";

    private static final String BETWEEN_MARKS = "'\uFDD0((?s).*?)\uFDD1'";
    private static final int LAST_NATIVE_GROUP = 9;

    private final String hole;
    private final Optional<String> constant;
    private final Flavour flavour;
    private final int groups;
    private final Optional<Re2Pattern> re2;

    Matching(Call call, String parameter) {
        this.hole = "{" + parameter + "}";
        this.constant = call.constant(parameter, String.class);
        this.flavour = call.mode().hive() ? Flavour.JAVA : Flavour.PCRE;
        this.groups = constant.map(pattern -> groupsOf(pattern, call)).orElse(Integer.MAX_VALUE);
        this.re2 = constant.flatMap(pattern -> Re2Pattern.of(pattern, flavour));
    }

    static Matching of(Call call) {
        Matching matching = new Matching(call, "pattern");
        if (matching.constant.filter(String::isEmpty).isPresent()) {
            throw call.invalid("the pattern is empty");
        }
        return matching;
    }

    /** How many groups the pattern has; as many as can be named, if it is not a constant. */
    int groups() {
        return groups;
    }

    Flavour flavour() {
        return flavour;
    }

    String test(Dialect dialect, String text) {
        return routed(
                dialect,
                text,
                any -> true,
                pattern -> "regexp_matches(" + text + ", " + pattern + ")",
                java -> "contains(" + markedBy(java, text, 0) + ", " + OPEN + ")");
    }

    /** A group of the first match, or ''. */
    String first(Dialect dialect, String text, int group) {
        return routed(
                dialect,
                text,
                any -> group <= LAST_NATIVE_GROUP,
                pattern -> "regexp_extract(" + text + ", " + pattern + ", " + group + ")",
                java -> "regexp_extract(" + markedBy(java, text, group) + ", " + BETWEEN_MARKS + ", 1)");
    }

    /** A group of every match. */
    String all(Dialect dialect, String text, int group) {
        return routed(
                dialect,
                text,
                pattern -> !pattern.mayBeEmpty() && group <= LAST_NATIVE_GROUP,
                pattern -> "list_transform(regexp_extract_all(" + text + ", " + pattern + ", " + group
                        + "), lambda _m: coalesce(_m, ''))",
                java -> "regexp_extract_all(" + markedBy(java, text, group) + ", " + BETWEEN_MARKS + ", 1)");
    }

    /** The text with each match between {@link #OPEN} and {@link #CLOSE}. */
    String marked(Dialect dialect, String text) {
        return replace(dialect, "#unmarked(" + text + ")", "\uFDD0$0\uFDD1");
    }

    /** The pieces between the matches; for an empty pattern, the characters. */
    String split(Dialect dialect, String text) {
        if (constant.filter(String::isEmpty).isPresent()) {
            return "#split(" + text + ", '')";
        }
        if (constant.filter(Regex::isLiteral).isPresent()) {
            return "#split(" + text + ", " + Form.quoted(Regex.unescape(constant.orElseThrow())) + ")";
        }
        // As in Java, an empty match at the very start makes no piece.
        String pieces = "regexp_replace(" + marked(dialect, text) + ", '^\uFDD0\uFDD1', '')";
        return "#split(#replaceAll(" + pieces + ", " + BETWEEN_MARKS + ", " + OPEN + "), " + OPEN + ")";
    }

    /** @param replacement in Java's syntax */
    String replace(Dialect dialect, String text, String replacement) {
        Optional<String> inRe2 = Replacements.toRe2(replacement, groups);
        String natively = Form.quoted(dialect == Dialect.SPARK ? replacement : inRe2.orElse(""));
        // RE2 skips an empty match right after another, which does not show if nothing takes its place.
        return routed(
                dialect,
                text,
                pattern -> inRe2.isPresent() && (!pattern.mayBeEmpty() || replacement.isEmpty()),
                pattern -> "#replaceAll(" + text + ", " + pattern + ", " + natively + ")",
                java -> replacedBy(java, text, Form.quoted(replacement)));
    }

    /** @param replacement a template that computes one in Java's syntax */
    String replaceByComputed(Dialect dialect, String text, String replacement) {
        return dialect == Dialect.SPARK
                ? "#replaceAll(" + text + ", " + onSpark() + ", " + replacement + ")"
                : replacedBy(JavaFunction.REGEX_REPLACE, text, replacement);
    }

    /** @param natively a template with the engine's own function, given the pattern in the engine's syntax */
    private String routed(
            Dialect dialect,
            String text,
            Predicate<Re2Pattern> suitsRe2,
            UnaryOperator<String> natively,
            Function<JavaFunction, String> inJava) {
        if (dialect == Dialect.SPARK) {
            return natively.apply(onSpark());
        }
        if (re2.filter(suitsRe2).isEmpty()) {
            return inJava.apply(JavaFunction.REGEX_REPLACE);
        }
        Re2Pattern pattern = re2.orElseThrow();
        String usual = natively.apply(Form.quoted(pattern.text()));
        if (pattern.exceptions().isEmpty()) {
            return usual;
        }
        String unusual =
                pattern.exceptions().stream().map(kind -> is(kind, text)).collect(joining(" OR "));
        return "CASE WHEN " + unusual + " THEN " + inJava.apply(JavaFunction.BRIEF_REGEX_REPLACE) + " ELSE " + usual
                + " END";
    }

    private static String is(Re2Pattern.Unusual kind, String text) {
        return switch (kind) {
            case FINAL_LINE_FEED -> "ends_with(" + text + ", chr(10))";
            case FINAL_LINE_BREAK -> "regexp_matches(" + text + ", '[\\n\\r\\x{85}\\x{2028}\\x{2029}]$')";
            case BEYOND_ASCII -> "strlen(" + text + ") > length(" + text + ")";
            case ODD_CASE -> "regexp_matches(" + text + ", '[\\x{130}\\x{131}\\x{17f}\\x{212a}]')";
        };
    }

    private String markedBy(JavaFunction java, String text, int group) {
        return replacedBy(java, "#unmarked(" + text + ")", "'\uFDD0$" + group + "\uFDD1'");
    }

    private String replacedBy(JavaFunction java, String text, String replacement) {
        return java.of(text, hole, Form.quoted(flavour.name()), replacement);
    }

    private String onSpark() {
        if (flavour == Flavour.JAVA) {
            return hole;
        }
        String computed = """
                CASE WHEN regexp_matches(regexp_replace(%1$s, '\\\\\\W', '_'), %2$s)
                THEN #fail('on Spark this pattern must be a constant, since Java reads it otherwise: %%s', %1$s)
                ELSE %3$s || %1$s || %4$s END""".formatted(
                        hole,
                        Form.quoted(PcreToJava.NEEDS_TRANSLATION),
                        Form.quoted(PcreToJava.PREFIX),
                        Form.quoted(PcreToJava.SUFFIX));
        return constant.map(flavour::toJava).map(Form::quoted).orElse(computed);
    }

    private int groupsOf(String pattern, Call call) {
        try {
            return Pattern.compile(flavour.toJava(pattern)).matcher("").groupCount();
        } catch (PatternSyntaxException e) {
            throw call.invalid("'" + pattern + "' is not a regular expression: "
                    + e.getDescription().toLowerCase(Locale.ROOT));
        }
    }
}
