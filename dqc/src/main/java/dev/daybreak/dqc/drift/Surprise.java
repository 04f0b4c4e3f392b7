package dev.daybreak.dqc.drift;

/**
 * A signal that shows something else today than it was expected to.
 *
 * @param score the miss, as a multiple of the least that counts as drift
 */
record Surprise(Signal signal, Reading today, Reading usual, double score) {

    boolean isRise() {
        return today.value() > usual.value();
    }

    /** What follows the column's name in a message. */
    String describe() {
        String subject = signal.subject();
        return switch (signal.kind()) {
            case VARIETY ->
                "has %s %s, usually %s in as many rows"
                        .formatted(Words.number(today.value()), subject, Words.number(Math.rint(usual.value())));
            case VOLUME ->
                "has %s %s, usually %s"
                        .formatted(Words.number(today.value()), subject, Words.number(Math.rint(usual.value())));
            case NOVELTY ->
                "%s in %s of its distinct values, usually in %s"
                        .formatted(subject, share(today.value()), share(usual.value()));
            case PRESENCE, COPY, HANDLING, STRAY, FORM, MIX ->
                "%s in %s, usually in %s".formatted(subject, rows(today.value()), share(usual.value()));
        };
    }

    private static String rows(double share) {
        return share == 0 ? "no row" : share == 1 ? "every row" : Words.percent(share) + " of rows";
    }

    private static String share(double share) {
        return share == 0 ? "none" : share == 1 ? "all" : Words.percent(share);
    }
}
