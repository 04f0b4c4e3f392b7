package dev.daybreak.dqc.rule;

import java.util.Locale;

/** A piece of a rule, from offset {@code start} up to {@code end}. */
record RuleToken(Kind kind, String text, int start, int end) {

    enum Kind {
        /** A name, keyword or number, with any dots, variables and backquotes in it. */
        WORD,
        STRING,
        SYMBOL,
        /** Everything from an opening parenthesis or CASE to its counterpart. */
        NESTED
    }

    String lowerCase() {
        return text.toLowerCase(Locale.ROOT);
    }

    boolean is(String expected) {
        return text.equalsIgnoreCase(expected);
    }

    boolean isParenthesised() {
        return kind == Kind.NESTED && text.startsWith("(");
    }
}
