package dev.daybreak.sql.regex;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Translates a PCRE pattern, as MaxCompute takes it, for Java's matcher. It rewrites the constructs that Java would
 * read differently, such as {@code [[:alpha:]]}. A construct that Java lacks is left in place, so that Java refuses it.
 */
public final class PcreToJava {
    /** Only a line feed ends a line, and letters beyond ASCII have a case. */
    public static final String PREFIX = "(?du)(?:";

    /** Java would find an empty match between the two halves of a character such as an emoji. */
    public static final String SUFFIX = ")(?![\\x{DC00}-\\x{DFFF}])";

    /** Finds what Java would silently misread, in a pattern from which escaped punctuation has been taken out. */
    public static final String NEEDS_TRANSLATION = "\\[[^\\]]*\\[|&&|\\\\([bB]|\\d\\d)|\\(\\?[a-z]*[Umx]";

    private static final String ESCAPE =
            "\\\\(?:Q.*?(?:\\\\E|\\z)|[xpP]\\{[^}]*}|x\\p{XDigit}{0,2}|0[0-7]{0,2}" + "|[1-7][0-7]{1,2}|k<\\w+>|c.|.)";

    private static final Pattern TOKEN_IN_CLASS = Pattern.compile("(?s)" + ESCAPE + "|\\[:\\^?[a-z]+:]|.");
    private static final Pattern TOKEN = Pattern.compile("(?s)" + ESCAPE
            + "|\\[\\^?]?|\\{\\d+(?:,\\d*)?}|\\(\\?(?:#[^)]*\\)|P?<\\w+>|P=\\w+\\)|[a-zA-Z-]+(?=[:)]))|.");

    private static final Map<String, String> REPLACED = Map.of(
            "\\b", "(?:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))",
            "\\B", "(?:(?<=\\w)(?=\\w)|(?<!\\w)(?!\\w))",
            "\\N", "[^\\n]",
            "{", "\\{",
            "[]", "[\\]",
            "[^]", "[^\\]");

    private static final Map<String, String> POSIX_CLASSES =
            Map.of("xdigit", "\\p{XDigit}", "ascii", "\\p{ASCII}", "word", "\\w");

    private final String pattern;
    private boolean inClass;
    private boolean multiline;

    private PcreToJava(String pattern) {
        this.pattern = pattern;
    }

    static String translate(String pattern) {
        PcreToJava translator = new PcreToJava(pattern);
        StringBuilder java = new StringBuilder(PREFIX);
        int at = 0;
        while (at < pattern.length()) {
            Matcher token = (translator.inClass ? TOKEN_IN_CLASS : TOKEN).matcher(pattern);
            token.find(at);
            java.append(translator.inClass ? translator.member(token.group()) : translator.token(token.group()));
            at = token.end();
        }
        return java.append(SUFFIX).toString();
    }

    private String token(String token) {
        inClass = token.startsWith("[");
        if (REPLACED.containsKey(token)) {
            return REPLACED.get(token);
        }
        if (token.startsWith("(?")) {
            return groupStart(token);
        }
        if (token.equals("^") && multiline) {
            // To Java, an empty text has no line.
            return "(?:\\A|^)";
        }
        return token.startsWith("\\") ? escape(token) : token;
    }

    private String member(String token) {
        inClass = !token.equals("]");
        if (token.startsWith("[:")) {
            return posixClass(token);
        }
        if (token.startsWith("\\")) {
            return token.equals("\\b") ? "\\x08" : escape(token);
        }
        return "[& #".contains(token) ? "\\" + token : token;
    }

    private String groupStart(String token) {
        if (token.startsWith("(?#")) {
            return "";
        }
        if (token.startsWith("(?P=")) {
            return "\\k<" + groupName(token.substring("(?P=".length(), token.length() - 1)) + ">";
        }
        if (token.endsWith(">")) {
            return "(?<" + groupName(token.substring(token.indexOf('<') + 1));
        }
        if (token.contains("U")) {
            throw new PatternSyntaxException("The ungreedy flag is not supported; write *? or +?", pattern, -1);
        }
        multiline |= token.contains("m");
        return token;
    }

    private String escape(String token) {
        String rest = token.substring(1);
        if (rest.startsWith("Q")) {
            return token.endsWith("\\E") ? token : token + "\\E";
        }
        if (rest.matches("x\\p{XDigit}?")) {
            return "\\x{0" + rest.substring(1) + "}";
        }
        if (rest.matches("0[0-7]*") || (rest.matches("[0-7]{2,}") && Integer.parseInt(rest) > mostGroups())) {
            return "\\x{" + Integer.toHexString(Integer.parseInt(rest, 8)) + "}";
        }
        if (rest.matches("[pP]\\{[A-Z][a-z][A-Za-z_]+}") && isScript(rest.substring(2, rest.length() - 1))) {
            return token.replace("{", "{Is");
        }
        return rest.startsWith("k<") ? groupName(token) : token;
    }

    private long mostGroups() {
        return pattern.chars().filter(character -> character == '(').count();
    }

    /** Java allows no underscore in one. */
    private static String groupName(String name) {
        return name.replace("_", "U5F");
    }

    private static boolean isScript(String name) {
        try {
            return Character.UnicodeScript.forName(name) != Character.UnicodeScript.UNKNOWN;
        } catch (IllegalArgumentException noSuchScript) {
            return false;
        }
    }

    private static String posixClass(String token) {
        String name = token.replaceAll("\\W", "");
        String java = POSIX_CLASSES.getOrDefault(
                name, "\\p{" + name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1) + "}");
        return token.contains("^") ? "[^" + java + "]" : java;
    }
}
