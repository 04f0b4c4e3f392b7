package dev.daybreak.engine.transfer.excel;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What a cell's display format says about the meaning of its number. A workbook stores dates and times as numbers, so
 * only the format tells whether 44835 is an amount or 1 October 2022.
 *
 * @param showsFraction whether the format shows fractions of a second
 * @param digits for {@link Kind#CODE}, what is shown, with {@link #DIGIT} in the place of each digit
 */
record NumberFormat(Kind kind, boolean showsFraction, String digits) {
    static final NumberFormat GENERAL = new NumberFormat(Kind.NUMBER, false, "");

    enum Kind {
        NUMBER,
        /** A number that is padded with zeros, such as a postal code. */
        CODE,
        DATE,
        /** With or without a date. */
        TIME,
        DURATION
    }

    private static final char DIGIT = '\0';
    private static final Pattern LITERAL = Pattern.compile("\"([^\"]*)\"|\\\\(.)|[_*].");
    private static final Pattern ELAPSED = Pattern.compile("\\[(h+|m+|s+)]");

    /** Colours, conditions and locales, and the words whose letters stand for no part of a date. */
    private static final Pattern OTHER_LETTERS = Pattern.compile("\\[[^]]*]|general|g/\\p{L}+|standard|e[+-]");

    private static final Pattern TOKEN = Pattern.compile(LITERAL.pattern() + "|\\[[^]]*]|.");

    /** The format of each style that cells refer to by its position. */
    static List<NumberFormat> ofStyles(Xml styles) {
        Map<Integer, NumberFormat> custom = new HashMap<>();
        List<Integer> ids = new ArrayList<>();
        styles.next();
        while (styles.nextChild(1)) {
            String list = styles.name();
            while (styles.nextChild(2)) {
                if (list.equals("numFmts")) {
                    custom.put(styles.number("numFmtId", 0), of(styles.required("formatCode")));
                } else if (list.equals("cellXfs")) {
                    ids.add(styles.number("numFmtId", 0));
                }
            }
        }
        styles.next();
        return ids.stream()
                .map(id -> custom.computeIfAbsent(id, NumberFormat::builtIn))
                .toList();
    }

    /** Those from 27 to 36 and from 50 to 58 are Chinese, Japanese and Korean, and those from 71 are Thai. */
    static NumberFormat builtIn(int id) {
        return switch (id) {
            case 14, 15, 16, 17, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58, 71, 72, 73, 74, 81 -> of("yyyy-mm-dd");
            // These are dates in some of those languages, and times in others.
            case 34, 35, 52, 53, 55, 56 -> of("yyyy-mm-dd");
            case 18, 19, 20, 21, 22, 32, 33, 45, 75, 76, 77, 78 -> of("h:mm:ss");
            case 47, 80 -> of("mm:ss.0");
            case 46, 79 -> of("[h]:mm:ss");
            default -> GENERAL;
        };
    }

    static NumberFormat of(String code) {
        // The first section is for positive numbers.
        String symbols = LITERAL.matcher(code).replaceAll("").split(";", -1)[0].toLowerCase(Locale.ROOT);
        String letters = OTHER_LETTERS.matcher(symbols).replaceAll("");
        boolean showsFraction = symbols.matches(".*s]?[.,]0.*");
        if (ELAPSED.matcher(symbols).find()) {
            return new NumberFormat(Kind.DURATION, showsFraction, "");
        }
        // No format of a date has places for digits, but for the fraction of a second.
        if (showsFraction || !letters.matches(".*[0#?].*")) {
            if (letters.matches(".*[hs].*")) {
                return new NumberFormat(Kind.TIME, showsFraction, "");
            }
            if (letters.matches(".*([ymd]|aaa).*")) {
                return new NumberFormat(Kind.DATE, false, "");
            }
        }
        return letters.matches("[ ()-]*(0[ ()-]*){2,}") ? new NumberFormat(Kind.CODE, false, template(code)) : GENERAL;
    }

    /** The digits of a whole number as a {@link Kind#CODE} shows them. Those that have no place stand in the first. */
    String padded(String number) {
        StringBuilder shown = new StringBuilder(digits);
        int first = digits.indexOf(DIGIT);
        int left = number.length();
        for (int i = digits.length() - 1; i > first; i--) {
            if (digits.charAt(i) == DIGIT) {
                shown.setCharAt(i, left > 0 ? number.charAt(--left) : '0');
            }
        }
        return shown.replace(first, first + 1, left > 0 ? number.substring(0, left) : "0")
                .toString();
    }

    private static String template(String code) {
        StringBuilder shown = new StringBuilder();
        TOKEN.matcher(code)
                .results()
                .takeWhile(token -> !token.group().equals(";"))
                .forEach(token -> {
                    if (token.group(1) != null || token.group(2) != null) {
                        shown.append(token.group(token.group(1) != null ? 1 : 2));
                    } else if (token.group().length() == 1) {
                        shown.append(token.group().replace('0', DIGIT));
                    }
                });
        return shown.toString().replaceAll("^ +| +$", "");
    }
}
