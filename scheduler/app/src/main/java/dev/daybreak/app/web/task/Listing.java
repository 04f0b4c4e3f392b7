package dev.daybreak.app.web.task;

import static java.util.stream.Collectors.joining;

import dev.daybreak.project.config.Redaction;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.instance.AttemptView;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A script in coloured pieces, line by line, with the place of an error marked. */
public record Listing(List<Line> lines) {
    private static final String STRINGS = "(?<string>'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\")";
    private static final String VARIABLES = "(?<variable>\\$\\{[^}\\n]{0,80}+})";
    private static final String WORDS = "(?<word>`[^`\\n]*+`|[\\p{L}_][\\p{L}\\d_]*+)|(?<literal>\\d[\\d.]*+)";
    private static final Pattern SQL = tokens("--[^\\n]*+|/\\*.*?(?:\\*/|\\z)");
    private static final Pattern SHELL_OR_PYTHON = tokens("(?<!\\S)#[^\\n]*+");
    private static final Pattern NAME_OR_SIGN = Pattern.compile("[\\p{L}\\d_]+|\\S");
    private static final Set<String> KEYWORDS = Set.of("""
            add all alter and anti as asc between by case cast comment create cross delete desc distinct distribute drop \
            else end except exists false from full group having if in inner insert intersect into is join lateral left \
            lifecycle like limit load location matched merge not null on or order outer over overwrite partition \
            partitioned right rlike select semi set sort table then true union unload update using values view when \
            where with""".split(" "));

    /** @param message the error on this line, or empty */
    public record Line(int number, List<Piece> pieces, String message) {}

    /** @param kind a class of the style sheet, or empty for plain text */
    public record Piece(String kind, String text) {}

    /** A task as it is written, less the project's secrets. */
    static Listing of(Task task, Redaction redaction) {
        return of(redaction.apply(task.text()), task.kind(), Position.NONE, "");
    }

    /** What an attempt ran, or the task's file if it failed before its variables were bound. */
    static Listing of(AttemptView attempt, Optional<Task> task, Redaction redaction) {
        String written = task.map(Task::text).orElse("");
        String ran = attempt.script().isEmpty() ? redaction.apply(written) : attempt.script();
        Optional<Problem> problem = attempt.problem()
                .filter(found -> task.map(Task::path).orElse(found.path()).equals(found.path()));
        return of(
                ran,
                task.map(Task::kind).orElse(Task.Kind.SQL),
                problem.map(found -> afterBinding(found.position(), written, ran))
                        .orElse(Position.NONE),
                problem.map(Problem::message).orElse(""));
    }

    static Listing of(String text, Task.Kind kind, Position fault, String message) {
        String script = text.lines().collect(joining("\n"));
        String[] kinds = kinds(script, kind);
        List<Line> lines = new ArrayList<>();
        List<String> texts = script.lines().toList();
        int start = 0;
        for (String line : texts) {
            boolean faulty = lines.size() + 1 == Math.min(fault.line(), texts.size());
            Matcher culprit = NAME_OR_SIGN.matcher(line);
            if (faulty
                    && fault.line() <= texts.size()
                    && fault.column() >= 1
                    && fault.column() <= line.length()
                    && culprit.find(fault.column() - 1)) {
                Arrays.fill(kinds, start + culprit.start(), start + culprit.end(), "fault");
            }
            lines.add(new Line(
                    lines.size() + 1, pieces(script, kinds, start, start + line.length()), faulty ? message : ""));
            start += line.length() + 1;
        }
        return new Listing(lines);
    }

    /** Errors point into the user's file, and a value is seldom as long as the variable that it replaced. */
    static Position afterBinding(Position position, String written, String bound) {
        String before = line(written, position.line());
        int offset = Math.min(Math.max(0, position.column() - 1), before.length());
        if (!before.substring(0, offset).contains("${")) {
            return position;
        }
        String untilNextVariable = before.substring(offset).split("\\$\\{", 2)[0];
        String after = line(bound, position.line());
        int found = untilNextVariable.isEmpty() ? -1 : after.lastIndexOf(untilNextVariable);
        return new Position(position.line(), found + 1);
    }

    private static String line(String text, int number) {
        return text.lines().skip(Math.max(0, number - 1)).findFirst().orElse("");
    }

    /** The kind of each character. */
    private static String[] kinds(String script, Task.Kind language) {
        String[] kinds = new String[script.length()];
        Arrays.fill(kinds, "");
        Matcher token = (language == Task.Kind.SQL ? SQL : SHELL_OR_PYTHON).matcher(script);
        while (token.find()) {
            Arrays.fill(kinds, token.start(), token.end(), kind(token, language));
        }
        return kinds;
    }

    private static String kind(Matcher token, Task.Kind language) {
        if (token.group("comment") != null) {
            return token.group().matches("(--|#)\\s*@.*") ? "annotation" : "comment";
        }
        if (token.group("word") != null) {
            return language == Task.Kind.SQL && KEYWORDS.contains(token.group().toLowerCase(Locale.ROOT))
                    ? "keyword"
                    : "";
        }
        return token.group("string") != null ? "string" : token.group("variable") != null ? "variable" : "literal";
    }

    private static List<Piece> pieces(String script, String[] kinds, int from, int to) {
        List<Piece> pieces = new ArrayList<>();
        int start = from;
        for (int end = from + 1; end <= to; end++) {
            if (end == to || !kinds[end].equals(kinds[start])) {
                pieces.add(new Piece(kinds[start], script.substring(start, end)));
                start = end;
            }
        }
        return pieces;
    }

    private static Pattern tokens(String comment) {
        return Pattern.compile(
                String.join("|", "(?<comment>" + comment + ")", STRINGS, VARIABLES, WORDS), Pattern.DOTALL);
    }
}
