package dev.daybreak.app.web.action;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Splits a list of task names that was typed into a form. Commas and spaces separate the names, including the
 * full-width ones of a Chinese keyboard.
 */
final class TaskList {
    private static final Pattern WORD = Pattern.compile("[^,，、\\s]+", Pattern.UNICODE_CHARACTER_CLASS);
    private static final int MOST_WORDS_IN_A_NAME = 32;

    private TaskList() {}

    /** A task's own name may hold commas and spaces, so the longest run of words that is a name stays whole. */
    static List<String> split(String typed, Predicate<String> isTask) {
        List<MatchResult> words = WORD.matcher(typed).results().toList();
        List<String> names = new ArrayList<>();
        int first = 0;
        while (first < words.size()) {
            int start = words.get(first).start();
            int last = IntStream.range(first, Math.min(words.size(), first + MOST_WORDS_IN_A_NAME))
                    .filter(i -> isTask.test(typed.substring(start, words.get(i).end())))
                    .max()
                    .orElse(first);
            names.add(typed.substring(start, words.get(last).end()));
            first = last + 1;
        }
        return names;
    }
}
