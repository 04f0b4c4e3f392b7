package dev.daybreak.sql.syntax;

import java.util.ArrayList;
import java.util.List;

/**
 * A stretch of a script that is all code, one comment, or one quoted string or name. Variables and annotations are
 * found by region and not with the SQL lexer, because a script is not valid SQL until its variables have values.
 */
record Region(Kind kind, int start, int end) {
    enum Kind {
        CODE,
        LINE_COMMENT,
        BLOCK_COMMENT,
        STRING,
        RAW_STRING,
        QUOTED_NAME
    }

    /** Regions that cover the text, in order. What is never closed runs to the end; the parser reports it. */
    static List<Region> split(String text) {
        List<Region> regions = new ArrayList<>();
        int codeStart = 0;
        int at = 0;
        while (at < text.length()) {
            Kind kind = kindAt(text, at);
            if (kind == Kind.CODE) {
                at++;
                continue;
            }
            regions.add(new Region(Kind.CODE, codeStart, at));
            codeStart = endOf(kind, text, at);
            regions.add(new Region(kind, at, codeStart));
            at = codeStart;
        }
        regions.add(new Region(Kind.CODE, codeStart, text.length()));
        return regions;
    }

    private static Kind kindAt(String text, int at) {
        return switch (text.charAt(at)) {
            case '-' -> text.startsWith("--", at) ? Kind.LINE_COMMENT : Kind.CODE;
            case '/' -> text.startsWith("/*", at) && !text.startsWith("/*+", at) ? Kind.BLOCK_COMMENT : Kind.CODE;
            case '\'', '"' -> isRaw(text, at) ? Kind.RAW_STRING : Kind.STRING;
            case '`' -> Kind.QUOTED_NAME;
            default -> Kind.CODE;
        };
    }

    private static boolean isRaw(String text, int quote) {
        return text.regionMatches(true, quote - 1, "r", 0, 1)
                && text.startsWith("(", quote + 1)
                && (quote == 1 || !Character.isUnicodeIdentifierPart(text.charAt(quote - 2)));
    }

    private static int endOf(Kind kind, String text, int start) {
        return switch (kind) {
            case CODE -> start + 1;
            case LINE_COMMENT -> {
                int lineBreak = text.indexOf('\n', start);
                yield lineBreak < 0 ? text.length() : lineBreak;
            }
            case BLOCK_COMMENT -> after("*/", text, start + 2);
            case RAW_STRING -> after(")" + text.charAt(start), text, start + 2);
            case QUOTED_NAME -> after("`", text, start + 1);
            case STRING -> {
                int at = start + 1;
                while (at < text.length() && text.charAt(at) != text.charAt(start)) {
                    at += text.charAt(at) == '\\' ? 2 : 1;
                }
                yield Math.min(at + 1, text.length());
            }
        };
    }

    private static int after(String closer, String text, int from) {
        int found = text.indexOf(closer, from);
        return found < 0 ? text.length() : found + closer.length();
    }
}
