package dev.daybreak.sql.syntax;

import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The text of a script, before or after its variables got their values. Either way, positions point into the user's
 * file. Immutable.
 */
public final class SourceText {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{[^{}\\n]{0,200}}|\\$\\[[^\\[\\]\\n]{1,200}]");

    /** A value that took the place of a variable, by the offsets of both. */
    private record Replacement(int end, int writtenStart, int writtenEnd) {}

    private final String path;
    private final Position origin;
    private final String written;
    private final int[] lineStarts;
    private final String text;
    private final NavigableMap<Integer, Replacement> replacementsByStart;

    private SourceText(
            String path,
            Position origin,
            String written,
            String text,
            NavigableMap<Integer, Replacement> replacements) {
        this.path = path;
        this.origin = origin;
        this.written = written;
        this.lineStarts = IntStream.iterate(0, start -> start >= 0, start -> nextLine(written, start))
                .toArray();
        this.text = text;
        this.replacementsByStart = replacements;
    }

    /** A whole file. A byte-order mark is dropped, and every kind of line break becomes a line feed. */
    public static SourceText of(String path, String text) {
        return of(path, text, new Position(1, 1));
    }

    /** A part of a file that starts at {@code origin}, such as the expression of a check. */
    public static SourceText of(String path, String text, Position origin) {
        String clean = (text.startsWith("\uFEFF") ? text.substring(1) : text)
                .replace("\r\n", "\n")
                .replace('\r', '\n');
        return new SourceText(path, origin, clean, clean, new TreeMap<>());
    }

    public String path() {
        return path;
    }

    public String text() {
        return text;
    }

    /** The characters of {@link #text()} from {@code start} up to {@code end}. */
    public Span span(int start, int end) {
        return new Span(this, start, end);
    }

    /** The line comments of the user's file. The file need not parse. */
    public List<Comment> comments() {
        List<Comment> comments = new ArrayList<>();
        for (Region region : Region.split(written)) {
            if (region.kind() == Region.Kind.LINE_COMMENT) {
                String comment = written.substring(region.start(), region.end());
                comments.add(new Comment(comment, writtenPosition(region.start())));
            }
        }
        return comments;
    }

    /**
     * Gives the variables outside comments their values. A value inside quotes is escaped so that it stays there, and
     * is not searched for further variables. A {@code $[...]} without a value is left alone, since JSON paths look
     * the same.
     *
     * @throws DaybreakException if a {@code ${...}} has no value
     */
    public SourceText substitute(Function<Placeholder, Optional<String>> lookup) {
        StringBuilder result = new StringBuilder(written.length());
        NavigableMap<Integer, Replacement> replacements = new TreeMap<>();
        Matcher matcher = PLACEHOLDER.matcher(written);
        int copied = 0;
        for (Region region : Region.split(written)) {
            if (region.kind() == Region.Kind.LINE_COMMENT || region.kind() == Region.Kind.BLOCK_COMMENT) {
                continue;
            }
            matcher.region(region.start(), region.end());
            while (matcher.find()) {
                Placeholder placeholder = new Placeholder(matcher.group(), writtenPosition(matcher.start()));
                if (region.kind() == Region.Kind.STRING && isEscaped(matcher.start())) {
                    continue;
                }
                Optional<String> value = lookup.apply(placeholder);
                if (value.isPresent()) {
                    int start = result.append(written, copied, matcher.start()).length();
                    result.append(confine(value.get(), region, placeholder));
                    replacements.put(start, new Replacement(result.length(), matcher.start(), matcher.end()));
                    copied = matcher.end();
                } else if (placeholder.hasBraces()) {
                    throw at(placeholder)
                            .error(
                                    ErrorCode.UNDEFINED_VARIABLE,
                                    "%s has no value; give it one under params in daybreak.yml, or with --@param=%s=..."
                                            .formatted(placeholder.text(), placeholder.body()));
                }
            }
        }
        result.append(written, copied, written.length());
        return new SourceText(path, origin, written, result.toString(), replacements);
    }

    private boolean isEscaped(int offset) {
        int first = offset;
        while (written.charAt(first - 1) == '\\') {
            first--;
        }
        return (offset - first) % 2 == 1;
    }

    private String confine(String value, Region region, Placeholder placeholder) {
        return switch (region.kind()) {
            case CODE, LINE_COMMENT, BLOCK_COMMENT -> value;
            case QUOTED_NAME -> value.replace("`", "``");
            case STRING -> {
                String quote = written.substring(region.start(), region.start() + 1);
                yield value.replace("\\", "\\\\").replace(quote, "\\" + quote);
            }
            case RAW_STRING -> {
                if (value.indexOf(written.charAt(region.start())) >= 0) {
                    throw at(placeholder)
                            .error(
                                    ErrorCode.SYNTAX,
                                    "the value of %s has a quote, which could end the raw string; use an ordinary string"
                                            .formatted(placeholder.text()));
                }
                yield value;
            }
        };
    }

    private Span at(Placeholder placeholder) {
        return of(path, placeholder.text(), placeholder.position())
                .span(0, placeholder.text().length());
    }

    Position position(int offset) {
        return writtenPosition(writtenStart(offset));
    }

    String written(int start, int end) {
        int from = writtenStart(start);
        return written.substring(from, Math.max(from, writtenEnd(end)));
    }

    /** An offset inside a value stands for the start of its variable. */
    private int writtenStart(int offset) {
        var entry = replacementsByStart.floorEntry(offset);
        if (entry == null) {
            return offset;
        }
        Replacement last = entry.getValue();
        return offset < last.end() ? last.writtenStart() : last.writtenEnd() + offset - last.end();
    }

    private int writtenEnd(int offset) {
        var entry = replacementsByStart.lowerEntry(offset);
        if (entry == null) {
            return offset;
        }
        Replacement last = entry.getValue();
        return last.writtenEnd() + Math.max(0, offset - last.end());
    }

    private Position writtenPosition(int offset) {
        int line = lineOf(offset);
        return new Position(origin.line() + line, offset - lineStarts[line] + (line == 0 ? origin.column() : 1));
    }

    private int lineOf(int writtenOffset) {
        int found = Arrays.binarySearch(lineStarts, writtenOffset);
        return found >= 0 ? found : -found - 2;
    }

    private static int nextLine(String text, int from) {
        int lineBreak = text.indexOf('\n', from);
        return lineBreak < 0 ? -1 : lineBreak + 1;
    }
}
