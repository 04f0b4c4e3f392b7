package dev.daybreak.app.tutorial;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One thing that the tutorial asks its reader to do, or to see. */
sealed interface Step {
    /** A fenced block with its language and its text, or else a quoted line. */
    Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```$|^> ([^\n]+)");

    Pattern FILE_BEFORE_BLOCK = Pattern.compile("`([^`]+)`:\\s+\\z");

    /** A {@code $} line of a {@code console} block, and the lines under it. */
    record Type(String command, List<String> output) implements Step {}

    /** A {@code diff} block, which changes the file that the sentence before it ends with. */
    record Edit(String file, String removed, String added) implements Step {}

    /** Any other block, which is the whole of the file that the sentence before it ends with. */
    record Save(String file, String text) implements Step {}

    /** A quoted line, which is the headline of the status page. */
    record See(String headline) implements Step {}

    static List<Step> allIn(String page) {
        var steps = new ArrayList<Step>();
        for (MatchResult block : BLOCK.matcher(page).results().toList()) {
            String before = page.substring(0, block.start());
            String text = block.group(2);
            if (text == null) {
                steps.add(new See(block.group(3)));
                continue;
            }
            switch (block.group(1)) {
                case "console" -> steps.addAll(commandsIn(text));
                case "diff" -> steps.add(new Edit(fileNamedLast(before), side(text, "-"), side(text, "+")));
                default -> steps.add(new Save(fileNamedLast(before), text));
            }
        }
        return steps;
    }

    private static List<Type> commandsIn(String session) {
        return Splitter.onPattern("(?m)^\\$ ")
                .omitEmptyStrings()
                .splitToStream(session)
                .map(exchange -> exchange.lines().toList())
                .map(lines -> new Type(lines.get(0), lines.subList(1, lines.size())))
                .toList();
    }

    private static String side(String diff, String sign) {
        Stream<String> lines = diff.lines().filter(line -> line.startsWith(sign));
        return lines.map(line -> line.substring(1) + "\n").collect(joining());
    }

    private static String fileNamedLast(String prose) {
        Matcher file = FILE_BEFORE_BLOCK.matcher(prose);
        if (!file.find()) {
            throw new IllegalArgumentException(
                    "the block after line " + prose.lines().count() + " must follow a file's name and a colon");
        }
        return file.group(1);
    }
}
