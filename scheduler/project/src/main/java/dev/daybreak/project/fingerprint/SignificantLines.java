package dev.daybreak.project.fingerprint;

import dev.daybreak.project.task.Task;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What is left of a shell or Python script without its comments and empty lines. Indentation stays, since it has a
 * meaning. Whatever may lie inside a quotation or a here-document stays as it is, so a doubt counts as a change.
 */
final class SignificantLines {
    private static final Pattern HERE_DOCUMENT = Pattern.compile("<<-?\\s*['\"\\\\]?([^\\s'\"<>|&;()]+)");

    private final boolean python;
    private final Deque<String> hereDocumentEnds = new ArrayDeque<>();
    private String openQuote = "";

    private SignificantLines(boolean python) {
        this.python = python;
    }

    static List<String> of(Task.Kind kind, String text) {
        var reader = new SignificantLines(kind == Task.Kind.PYTHON);
        List<String> lines = new ArrayList<>();
        text.lines().forEachOrdered(line -> reader.read(line).ifPresent(lines::add));
        return lines;
    }

    private Optional<String> read(String line) {
        if (openQuote.isEmpty() && !hereDocumentEnds.isEmpty()) {
            if (line.strip().equals(hereDocumentEnds.peek())) {
                hereDocumentEnds.remove();
            }
            return Optional.of(line);
        }
        String code = line.substring(0, commentStart(line));
        return openQuote.isEmpty()
                ? Optional.of(code.stripTrailing()).filter(rest -> !rest.isEmpty())
                : Optional.of(code);
    }

    /** Follows the quotes along the line. Returns its length if it has no comment. */
    private int commentStart(String line) {
        int at = 0;
        while (at < line.length()) {
            char sign = line.charAt(at);
            int width = 1;
            if (sign == '\\' && (python || !openQuote.equals("'"))) {
                width = 2;
            } else if (!openQuote.isEmpty()) {
                if (line.startsWith(openQuote, at)) {
                    width = openQuote.length();
                    openQuote = "";
                }
            } else if (sign == '\'' || sign == '"') {
                String triple = String.valueOf(sign).repeat(3);
                openQuote = python && line.startsWith(triple, at) ? triple : String.valueOf(sign);
                width = openQuote.length();
            } else if (sign == '#' && (python || at == 0 || Character.isWhitespace(line.charAt(at - 1)))) {
                return at;
            } else if (!python && line.startsWith("<<", at)) {
                Matcher opening = HERE_DOCUMENT.matcher(line).region(at, line.length());
                if (opening.lookingAt()) {
                    hereDocumentEnds.add(opening.group(1));
                }
                width = 2;
            }
            at += width;
        }
        return line.length();
    }
}
