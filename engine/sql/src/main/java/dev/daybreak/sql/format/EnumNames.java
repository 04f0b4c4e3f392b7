package dev.daybreak.sql.format;

import java.util.Locale;

/** Spells the constants of enums for people and other programs. */
public final class EnumNames {
    private EnumNames() {}

    /** A constant as options, forms and JSON spell it, such as {@code drop_edits}. */
    public static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
