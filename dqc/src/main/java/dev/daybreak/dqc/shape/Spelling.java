package dev.daybreak.dqc.shape;

import static dev.daybreak.dqc.shape.Trait.BEYOND_ASCII;
import static dev.daybreak.dqc.shape.Trait.BLANK;
import static dev.daybreak.dqc.shape.Trait.GARBLED;
import static dev.daybreak.dqc.shape.Trait.LOWER_CASE;
import static dev.daybreak.dqc.shape.Trait.MIXED_CASE;
import static dev.daybreak.dqc.shape.Trait.PADDED;
import static dev.daybreak.dqc.shape.Trait.PLACEHOLDER;
import static dev.daybreak.dqc.shape.Trait.UPPER_CASE;
import static dev.daybreak.dqc.shape.Trait.WITH_DIGITS;
import static dev.daybreak.dqc.shape.Trait.WITH_LETTERS;
import static dev.daybreak.dqc.shape.Trait.WITH_SIGNS;
import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The form of a text apart from its meaning: its pattern of letters and digits, and traits such as its case or padding.
 * It shows a change of format in a column whose values are all different anyway.
 *
 * @param pattern each run of capitals, small letters, other letters or digits as one sign, so 'Ab-12' gives 'Aa-9'
 * @param traits a bit for each {@link Trait} that the text has
 */
record Spelling(String pattern, int traits) {
    private static final int LONGEST_PATTERN = 24;
    private static final int LONGEST_PLACEHOLDER = 9;
    private static final Set<String> PLACEHOLDERS =
            Set.of("null", "\\n", "n/a", "#n/a", "nan", "none", "nil", "undefined");
    private static final char UNREADABLE = '\uFFFD';

    private static final char[] ASCII_SIGNS = IntStream.rangeClosed(0, Byte.MAX_VALUE)
            .mapToObj(letter -> String.valueOf(signOf((char) letter)))
            .collect(joining())
            .toCharArray();

    static Spelling of(String text) {
        StringBuilder pattern = new StringBuilder();
        int traits = 0;
        char last = 0;
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            char sign = letter < ASCII_SIGNS.length ? ASCII_SIGNS[letter] : signOf(letter);
            traits |= BEYOND_ASCII.bitIf(letter > Byte.MAX_VALUE);
            if (sign != last) {
                traits |= traitsOf(sign);
                pattern.append(sign);
            }
            last = sign;
        }
        int bothCases = UPPER_CASE.bit() | LOWER_CASE.bit();
        if ((traits & bothCases) == bothCases) {
            traits ^= bothCases | MIXED_CASE.bit();
        }
        String core = text.strip();
        return new Spelling(
                pattern.substring(0, Math.min(pattern.length(), LONGEST_PATTERN)),
                traits
                        | BLANK.bitIf(core.isEmpty())
                        | PADDED.bitIf(!core.isEmpty() && core.length() < text.length())
                        | PLACEHOLDER.bitIf((traits & WITH_DIGITS.bit()) == 0
                                && core.length() <= LONGEST_PLACEHOLDER
                                && PLACEHOLDERS.contains(core.toLowerCase(Locale.ROOT))));
    }

    private static char signOf(char letter) {
        if (Character.isLetter(letter) || Character.isSurrogate(letter)) {
            return Character.isUpperCase(letter) ? 'A' : Character.isLowerCase(letter) ? 'a' : '字';
        }
        if (Character.isDigit(letter)) {
            return '9';
        }
        return Character.isWhitespace(letter) ? ' ' : Character.isISOControl(letter) ? UNREADABLE : letter;
    }

    private static int traitsOf(char sign) {
        return switch (sign) {
            case 'A' -> UPPER_CASE.bit() | WITH_LETTERS.bit();
            case 'a' -> LOWER_CASE.bit() | WITH_LETTERS.bit();
            case '字' -> WITH_LETTERS.bit();
            case '9' -> WITH_DIGITS.bit();
            case ' ' -> 0;
            case UNREADABLE -> GARBLED.bit();
            default -> WITH_SIGNS.bit();
        };
    }
}
