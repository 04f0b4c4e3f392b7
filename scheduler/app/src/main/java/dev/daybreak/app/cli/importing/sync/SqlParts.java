package dev.daybreak.app.cli.importing.sync;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.daybreak.app.cli.importing.report.NotImportable;
import dev.daybreak.project.text.Wording;
import dev.daybreak.sql.parse.Keywords;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.syntax.SourceText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Turns a sync job's settings into SQL strings, names and expressions. Each is escaped or checked, so that a setting
 * cannot change the statement around it. Scheduling variables are kept, to be bound when the task runs.
 */
final class SqlParts {
    /** A variable may hold any sign that would otherwise separate two partition keys. */
    private static final String VARIABLE = "\\$\\{[^}]*+}|\\$\\[[^\\]]*+]";

    private static final Pattern PARTITION_PART = Pattern.compile("(?:" + VARIABLE + "|'[^']*+'|[^,/])++");
    private static final Pattern NAME = Pattern.compile("(?:[\\p{L}\\p{N}_]|\\$\\{[\\w.+-]++})++");

    private SqlParts() {}

    static String string(String text) {
        return "'"
                + text.replace("\\", "\\\\")
                        .replace("'", "\\'")
                        .replace("\r", "\\r")
                        .replace("\n", "\\n") + "'";
    }

    /** Without the quotes of any database. */
    static String unquoted(String name) {
        return name.strip().replaceFirst("^[`\"\\[](.*)[`\"\\]]$", "$1");
    }

    static boolean isName(String text) {
        return NAME.matcher(unquoted(text)).matches();
    }

    /** The name of a table, a column or a partition key, without quotes. */
    static String plainName(String text) {
        if (!isName(text)) {
            throw new NotImportable(text + " is not a plain name");
        }
        return unquoted(text);
    }

    static String name(String text) {
        String plain = plainName(text);
        return plain.contains("$")
                        || Keywords.isReserved(plain.toLowerCase(Locale.ROOT))
                        || Character.isDigit(plain.charAt(0))
                ? "`" + plain + "`"
                : plain;
    }

    static String qualifiedName(String text) {
        return Splitter.onPattern("\\.(?![^{]*})")
                .splitToStream(text)
                .map(SqlParts::name)
                .collect(joining("."));
    }

    static String maxComputeTable(Step step, SyncJob.Surroundings surroundings) {
        String project = step.table().contains(".")
                ? ""
                : surroundings.otherProject(step).map(other -> other + ".").orElse("");
        return qualifiedName(project + step.table());
    }

    /** Reads {@code ds=${bizdate},region='eu'}, in order. */
    static Map<String, String> partition(String text) {
        Map<String, String> values = new LinkedHashMap<>();
        for (MatchResult part : PARTITION_PART.matcher(text).results().toList()) {
            String[] pair = part.group().split("=", 2);
            if (pair.length < 2 || !isName(pair[0]) || pair[1].isBlank()) {
                throw new NotImportable("the partition " + text + " is not a list of keys and values");
            }
            values.put(name(pair[0]), pair[1].strip().replaceFirst("^(['\"])(.*)\\1$", "$2"));
        }
        return values;
    }

    static boolean hasWildcard(String value) {
        return CharMatcher.anyOf("*?").matchesAnyOf(value.replaceAll(VARIABLE, ""));
    }

    /** In a job, the star in an object's name also stands for slashes. */
    static String acrossFolders(String object) {
        return Pattern.compile(VARIABLE + "|\\*+/?")
                .matcher(object)
                .replaceAll(found ->
                        found.group().startsWith("$") ? "$0" : found.group().endsWith("/") ? "*/**/" : "**");
    }

    /** MaxCompute SQL from a job, once it is sure to be one expression that cannot reach into the rest of the statement. */
    static String expression(String text) {
        SourceText bound = SourceText.of("", text.replaceAll(VARIABLE, "1"));
        try {
            Parser.expression(bound);
        } catch (DaybreakException e) {
            throw new NotImportable(
                    text + " is not an expression: " + e.problem().message());
        }
        return bound.comments().isEmpty() ? text : text + "\n";
    }

    static void requireAsMany(List<String> read, List<String> written) {
        if (read.size() != written.size()) {
            throw new NotImportable(
                    "it reads " + Wording.count(read.size(), "column") + " and writes " + written.size());
        }
    }
}
