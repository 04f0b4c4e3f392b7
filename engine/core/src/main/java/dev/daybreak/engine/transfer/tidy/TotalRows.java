package dev.daybreak.engine.transfer.tidy;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.daybreak.engine.transfer.stage.Names;
import dev.daybreak.engine.transfer.tidy.Sums.Figure;
import dev.daybreak.engine.transfer.tidy.Sums.Match;
import dev.daybreak.engine.transfer.tidy.Suspect.Verdict;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of totals and subtotals in a file, which would count amounts twice if they were loaded. A label alone
 * proves nothing, since Total is also the name of a company and of a metric. So this class gathers evidence on each
 * labelled row, such as whether its numbers are the sums of the rows above, and {@link Suspect} weighs it.
 */
final class TotalRows {
    /** What reports put in the cells that a total leaves out. */
    private static final Set<String> FILLERS =
            Set.of("", "-", "--", "—", "–", "/", "*", "all", "All", "ALL", "(All)", "全部");

    /** So many rows of each label are judged, whatever they look like. */
    private static final int ALL_KEPT = 1000;

    private final int width;
    private final char decimalMark;
    private final RunningSums sums;
    private final List<Labelled> suspects = new ArrayList<>();
    private final Multiset<Kind> labelled = HashMultiset.create();
    private final long[] filled;
    private final long[] numbers;
    private long unlabelled;
    private Row previous = new Row(0, List.of());
    private @Nullable Labelled latest;
    private @Nullable Labelled opening;

    /** Labels that stand or fall together. All the phrases of a column are of one kind, whose word is empty. */
    private record Kind(int column, String word) {}

    /** A row with a label. The rows after it may still show that it is their sum, or that it is the last. */
    private final class Labelled {
        final long line;
        final TotalLabel label;
        final Kind kind;
        final Figure[] figures;
        final Sums before = sums.mark();
        final BitSet empty = new BitSet();
        final BitSet changed = new BitSet();
        boolean namesGroup;
        boolean last;
        Match sum;

        Labelled(Row row, int column, TotalLabel label, Figure[] figures) {
            String text = row.text(column);
            this.line = row.line();
            this.label = label;
            this.figures = figures;
            kind = new Kind(column, label == TotalLabel.PHRASE ? "" : text);
            String essence = Names.essence(text);
            for (int i = 0; i < width; i++) {
                String above = Names.essence(previous.text(i));
                namesGroup |= !above.isEmpty()
                        && !above.equals(essence)
                        && (essence.startsWith(above) || essence.endsWith(above));
                empty.set(
                        i, isFiller(row.text(i)) || (i != column && row.text(i).equals(text)));
                changed.set(i, i != column && !empty.get(i) && !row.text(i).equals(previous.text(i)));
                // The number of a row or of its group is no sum, although 3 follows 1 and 2.
                double step = figures[i].value() - figure(previous, i).value();
                if (i < column && (step == 0 || step == 1)) {
                    figures[i] = Figure.NONE;
                }
            }
            sum = sums.matchAbove(figures);
        }

        Suspect asSuspect() {
            boolean gap = holdsNumbers(kind.column()) && label != TotalLabel.PHRASE;
            boolean ownText = false;
            boolean bare = true;
            for (int i = 0; i < width; i++) {
                boolean measure = figures[i].exists()
                        && (i > kind.column() || sum.columns().get(i));
                // Where all other rows have a number, text is a sum that failed, such as #REF!.
                boolean lacking = empty.get(i) || (i > kind.column() && !measure && holdsNumbers(i));
                gap |= lacking && filled[i] > 0.9 * unlabelled;
                ownText |= changed.get(i) && !measure && !lacking;
                bare &= i == kind.column() || lacking || measure;
            }
            return new Suspect(label, sum, gap, ownText, bare, namesGroup, last);
        }
    }

    TotalRows(int width, char decimalMark) {
        this.width = width;
        this.decimalMark = decimalMark;
        sums = new RunningSums(width);
        filled = new long[width];
        numbers = new long[width];
    }

    void add(Row row) {
        Figure[] figures = new Figure[width];
        int column = -1;
        TotalLabel label = null;
        for (int i = 0; i < width; i++) {
            figures[i] = figure(row, i);
            Optional<TotalLabel> found = figures[i].exists() ? Optional.empty() : TotalLabel.of(row.text(i));
            if (found.isPresent() && (label == null || found.get().compareTo(label) < 0)) {
                label = found.get();
                column = i;
            }
        }
        if (label == null) {
            addUnlabelled(row, figures);
        } else {
            settleLatest();
            latest = new Labelled(row, column, label, figures);
            opening = previous.line() == 0 ? latest : opening;
            labelled.add(latest.kind);
            sums.addLabelled(figures, latest.sum.exists());
        }
        previous = row;
    }

    /** Says that the rows so far make up a whole export. */
    void endExport() {
        if (latest != null) {
            latest.last = latest.line == previous.line();
        }
        settleLatest();
        if (opening != null && !opening.sum.exists()) {
            opening.sum = sums.matchBelow(opening.before, opening.figures);
        }
        opening = null;
        previous = new Row(0, List.of());
        sums.restart();
    }

    /** The lines to leave out. It refuses the first row that can be neither loaded nor left out. */
    Set<Long> judge(Treatment treatment, Faults faults) {
        Multiset<Kind> addingUp = HashMultiset.create();
        Set<Kind> proven = new HashSet<>();
        for (Labelled row : suspects) {
            if (row.sum.exists()) {
                addingUp.add(row.kind);
                if (row.asSuspect().verdict(false) == Verdict.TOTAL) {
                    proven.add(row.kind);
                }
            }
        }
        Set<Long> totals = new HashSet<>();
        for (Labelled row : suspects) {
            Verdict verdict = verdict(row, addingUp.count(row.kind), treatment == Treatment.SKIP);
            // The subtotal of a single row shows little by itself, but is believed beside others of its kind.
            boolean backed = row.sum.exists() && proven.contains(row.kind) && !isCategory(row);
            if (verdict == Verdict.UNCLEAR && !backed) {
                throw faults.at(
                        row.line,
                        "this looks like a row of totals, but may be data; set 'totals'='load' if it is data,"
                                + (row.last ? " or 'footer.lines'='1' to leave it out" : " or else remove it"));
            }
            if (verdict != Verdict.DATA && treatment == Treatment.REFUSE) {
                throw faults.at(
                        row.line,
                        "this looks like a row of totals; set 'totals'='skip' to leave it out, or 'totals'='load' if it is data");
            }
            if (verdict != Verdict.DATA) {
                totals.add(row.line);
            }
        }
        return totals;
    }

    private Verdict verdict(Labelled row, int addingUp, boolean totalsExpected) {
        Suspect suspect = row.asSuspect();
        int count = labelled.count(row.kind);
        boolean closesTheTable = row.last && row.sum.rows() > 1 && row.sum.rows() >= unlabelled;
        if (!suspect.gap() && count > 1 && 2 * addingUp < count && !closesTheTable) {
            // The label is a value of its column, and among many rows one may equal a sum by chance.
            return Verdict.DATA;
        }
        if (isCategory(row)) {
            return totalsExpected && row.sum.exists() ? Verdict.UNCLEAR : Verdict.DATA;
        }
        return suspect.verdict(totalsExpected);
    }

    /** Programs write {@code total} as one metric among others, again and again. Reports capitalize their labels. */
    private boolean isCategory(Labelled row) {
        return row.label == TotalLabel.AMBIGUOUS
                && Character.isLowerCase(row.kind.word().charAt(0))
                && labelled.count(row.kind) > 1
                && !row.asSuspect().gap();
    }

    private void addUnlabelled(Row row, Figure[] figures) {
        for (int i = 0; i < width; i++) {
            filled[i] += !figures[i].exists() && isFiller(row.text(i)) ? 0 : 1;
            numbers[i] += figures[i].exists() ? 1 : 0;
        }
        unlabelled++;
        sums.add(figures);
    }

    /** Some reports put a subtotal above its rows. A common label is forgotten where nothing else is odd. */
    private void settleLatest() {
        if (latest == null) {
            return;
        }
        if (!latest.sum.exists()) {
            latest.sum = sums.matchBelow(latest.before, latest.figures);
        }
        Suspect suspect = latest.asSuspect();
        boolean telling = (suspect.gap() && !suspect.ownText()) || (latest.sum.exists() && !isCategory(latest));
        if (telling || latest.last || labelled.count(latest.kind) <= ALL_KEPT) {
            suspects.add(latest);
        }
        latest = null;
    }

    private static boolean isFiller(String text) {
        return text.length() <= 5 && FILLERS.contains(text);
    }

    private boolean holdsNumbers(int column) {
        return unlabelled > 0 && numbers[column] == unlabelled;
    }

    private Figure figure(Row row, int column) {
        return Figure.of(row.text(column), decimalMark);
    }
}
