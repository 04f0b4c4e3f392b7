package dev.daybreak.dqc.shape;

/** Something that is true or false of one cell. Stored shapes count traits by position, so a new one goes last. */
public enum Trait {
    NULL("NULL"),
    /** Columns that are filled together are often NULL together, so it is telling when one is NULL alone. */
    NULL_ALONE("the only NULL of its row"),
    SAME_AS_LEFT("equal to"),
    SAME_AS_RIGHT("equal to"),
    BLANK("blank"),
    PLACEHOLDER("a word for nothing, such as 'null' or 'N/A'"),
    PADDED("padded with spaces"),
    UPPER_CASE("in upper case"),
    LOWER_CASE("in lower case"),
    MIXED_CASE("in mixed case"),
    WITH_DIGITS("text with digits"),
    WITH_LETTERS("text with letters"),
    WITH_SIGNS("text with punctuation"),
    BEYOND_ASCII("text beyond ASCII"),
    GARBLED("text with unreadable characters"),
    NUMBER("a number"),
    DATE("a date"),
    NOT_FINITE("NaN or infinite"),
    NEGATIVE("negative"),
    ZERO("zero"),
    FRACTION("a number with a fraction"),
    FINE_FRACTION("a number with more than two decimals"),
    TENS("a multiple of 10"),
    HUNDREDS("a multiple of 100"),
    THOUSANDS("a multiple of 1,000"),
    MIDNIGHT("a date at midnight");

    private final String phrase;

    Trait(String phrase) {
        this.phrase = phrase;
    }

    /** What follows "the column is". */
    public String phrase() {
        return phrase;
    }

    /** Its place among a shape's counts. */
    @SuppressWarnings("EnumOrdinal") // A map for each of a sample's thousands of values would be slower than the query.
    int position() {
        return ordinal();
    }

    int bit() {
        return 1 << position();
    }

    int bitIf(boolean holds) {
        return holds ? bit() : 0;
    }
}
