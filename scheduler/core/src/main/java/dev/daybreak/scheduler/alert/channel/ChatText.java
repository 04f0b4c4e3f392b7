package dev.daybreak.scheduler.alert.channel;

import java.nio.charset.StandardCharsets;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Makes text safe and short enough for a chat service. */
final class ChatText {
    private static final Pattern TAG = Pattern.compile("<(?=[@/!a-zA-Z])");
    private static final Pattern EVERYBODY = Pattern.compile("@(?=_?all\\b|所有人)", Pattern.CASE_INSENSITIVE);

    private ChatText() {}

    /** Feishu and WeCom read tags in plain text and document no escape, so full-width signs stand in for theirs. */
    static String inert(String text) {
        return EVERYBODY.matcher(TAG.matcher(text).replaceAll("＜")).replaceAll("＠");
    }

    /**
     * The text if it fits, and otherwise as many of its whole characters as do.
     *
     * @param ending follows a text that was cut, unless it is too long by itself
     * @param fits must hold for a shorter text if it holds for a longer one
     */
    static String fitted(String text, String ending, Predicate<String> fits) {
        if (fits.test(text)) {
            return text;
        }
        String tail = !ending.isEmpty() && fits.test("…\n" + ending) ? "…\n" + ending : "…";
        int fitting = 0;
        int tooMany = text.codePointCount(0, text.length());
        while (tooMany - fitting > 1) {
            int middle = (fitting + tooMany) >>> 1;
            if (fits.test(start(text, middle) + tail)) {
                fitting = middle;
            } else {
                tooMany = middle;
            }
        }
        return start(text, fitting) + tail;
    }

    static int bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }

    private static String start(String text, int characters) {
        return text.substring(0, text.offsetByCodePoints(0, characters));
    }
}
