package dev.daybreak.engine.transfer.tidy;

import dev.daybreak.engine.transfer.tidy.Sums.Match;

/**
 * The evidence on whether a row with a label such as "Total" really is a total, and the verdict that follows from it.
 *
 * @param sum how its numbers equal the sums of rows beside it
 * @param gap whether it leaves empty what the other rows fill, or has its label where they have numbers
 * @param ownText whether it names something new besides the label, as the next order or customer does
 * @param bare whether it holds nothing but its label and numbers
 * @param namesGroup whether the label repeats a cell of the row above, as {@code East Total} does
 * @param last whether it ends an export
 */
record Suspect(
        TotalLabel label, Match sum, boolean gap, boolean ownText, boolean bare, boolean namesGroup, boolean last) {

    enum Verdict {
        DATA,
        /** Neither loading it nor leaving it out is safe. */
        UNCLEAR,
        TOTAL
    }

    /** @param totalsExpected whether the statement says that the file has totals */
    Verdict verdict(boolean totalsExpected) {
        boolean hollow = gap && !ownText;
        boolean closing = last && bare;
        if (sum.exists()) {
            boolean named = label != TotalLabel.PHRASE ? !ownText : namesGroup;
            if (hollow
                    || sum.striking()
                    || (named && (sum.rows() > 1 || (closing && totalsExpected)))
                    || label == TotalLabel.PLAIN) {
                return Verdict.TOTAL;
            }
            return named || (last && sum.rows() > 1 && !(ownText && label == TotalLabel.PHRASE))
                    ? Verdict.UNCLEAR
                    : Verdict.DATA;
        }
        return switch (label) {
            case PLAIN -> hollow || closing ? Verdict.TOTAL : !ownText || last ? Verdict.UNCLEAR : Verdict.DATA;
            case AMBIGUOUS -> {
                if (hollow) {
                    yield closing ? Verdict.TOTAL : Verdict.UNCLEAR;
                }
                yield totalsExpected && last && !ownText ? Verdict.UNCLEAR : Verdict.DATA;
            }
            case PHRASE -> hollow && (namesGroup || closing) ? Verdict.UNCLEAR : Verdict.DATA;
        };
    }
}
