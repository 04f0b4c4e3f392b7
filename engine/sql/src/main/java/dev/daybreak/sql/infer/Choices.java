package dev.daybreak.sql.infer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.daybreak.sql.infer.Columns.Gap;
import dev.daybreak.sql.infer.Columns.Named;
import dev.daybreak.sql.syntax.Name;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Collects the guesses that no single statement can settle, such as which of two joined tables owns a bare column name.
 * They are put off until a pass over the project learns nothing new. Then only the guesses of the most reliable kind
 * are made, since the next pass may settle the others from them.
 */
final class Choices {
    /** From the best founded to the least. */
    private enum Kind {
        /** A name that was only likely is taken back, since it makes a script ambiguous. */
        RETRACT,
        /** A table that must have a partition key gets one of the usual name. */
        ADD_KEY,
        /** A table gets the columns that a statement pairs it with by position. */
        COPY_ORDER,
        /** A name without a qualifier goes to one of several tables. */
        PICK_OWNER,
        /** Two unknown tables that are paired by position get each other's names. */
        SHARE_NAMES,
        /** A table is taken to have no further columns. */
        CLOSE
    }

    private final SortedMap<Kind, List<Runnable>> waiting = new TreeMap<>();
    private final Set<Draft> changed = new HashSet<>();

    /** Returns whether any was waiting. */
    boolean makeTheBest() {
        if (waiting.isEmpty()) {
            return false;
        }
        requireNonNull(waiting.get(waiting.firstKey())).forEach(Runnable::run);
        return true;
    }

    void requireKey(Draft draft, Reason why) {
        if (!draft.hasKeys()) {
            add(Kind.ADD_KEY, () -> draft.stateKey(draft.column("ds", why).name(), why));
        }
    }

    /** For the columns that one bare name means. */
    void keepOnlyOne(List<Named> namesakes) {
        Lists.reverse(namesakes).stream()
                .flatMap(column -> Stream.ofNullable(column.value().column())
                        .filter(slot -> slot.name().equals(column.name())))
                .filter(slot -> slot.table().mayRetract(slot))
                .findFirst()
                .ifPresent(slot -> add(Kind.RETRACT, () -> slot.table().retract(slot)));
    }

    /** A table is passed over if the name would then be ambiguous in another statement. */
    void pickOwner(Name column, List<Draft> tables) {
        List<Draft> candidates =
                tables.stream().filter(draft -> !draft.isBarred(column.value())).toList();
        if (candidates.isEmpty()) {
            return;
        }
        add(Kind.PICK_OWNER, () -> {
            if (candidates.stream()
                    .allMatch(draft -> draft.find(column.value()).isEmpty() && !draft.isBarred(column.value()))) {
                Draft owner = Collections.min(
                        candidates,
                        Comparator.comparing(Draft::isOrdered)
                                .thenComparing(draft -> -likeness(draft, column.value())));
                List<Draft> others = candidates.stream()
                        .filter(draft -> !draft.equals(owner))
                        .toList();
                others.forEach(other -> other.bar(column.value()));
                String names =
                        others.stream().map(other -> other.name().toString()).collect(joining(" or "));
                owner.column(
                        column.value(),
                        new Reason(
                                others.isEmpty() ? Scope.NAMED : "may instead belong to " + names + ", as named",
                                column));
            }
        });
    }

    /** Notes that two lists of columns match by position. Returns whether they can be paired already. */
    boolean pair(Columns first, Columns second, Reason why) {
        if (first.isOpaque() || second.isOpaque()) {
            return false;
        }
        List<Gap> open =
                Stream.concat(first.open().stream(), second.open().stream()).toList();
        if (open.size() == 1) {
            boolean firstIsOpen = !first.open().isEmpty();
            add(
                    Kind.COPY_ORDER,
                    () -> copyOrder(firstIsOpen ? second : first, firstIsOpen ? first : second, open.get(0), why));
        } else if (!open.isEmpty()) {
            shareNames(first, second, why);
            shareNames(second, first, why);
            add(Kind.CLOSE, () -> {
                if (open.stream().noneMatch(gap -> changed.contains(gap.draft()))) {
                    open.get(0).draft().keepOrder(why);
                    open.forEach(gap -> changed.add(gap.draft()));
                }
            });
        }
        return first.named().size() == second.named().size();
    }

    /**
     * For a table that takes its values from the giver's columns of the same names, and so is likely to have them all.
     */
    void offerNames(Columns giver, Draft taker, Reason why) {
        giver.names().stream()
                .filter(name -> !name.isEmpty() && taker.find(name).isEmpty() && !taker.isBarred(name))
                .forEach(name -> add(Kind.SHARE_NAMES, () -> taker.column(name, why)));
    }

    private void copyOrder(Columns model, Columns open, Gap gap, Reason why) {
        if (!changed.add(gap.draft())) {
            return;
        }
        List<String> names = model.names();
        int upToGap = new Columns(open.parts().subList(0, open.parts().indexOf(gap)))
                .named()
                .size();
        int from = Math.max(0, upToGap - gap.width());
        int to = names.size() - (open.named().size() - upToGap);
        gap.draft().order(from < to ? names.subList(from, to) : List.of(), gap.apart(), why);
    }

    /**
     * Columns beside the star may have other names on each side, so theirs count only where the taker is too narrow.
     */
    private void shareNames(Columns giver, Columns taker, Reason why) {
        if (taker.open().size() != 1) {
            return;
        }
        Gap gap = taker.open().get(0);
        boolean isNarrower = taker.named().size() - gap.width() < ownWidth(giver);
        for (Named column : giver.named()) {
            String name = column.name();
            if ((isNarrower || isOpen(column))
                    && !name.isEmpty()
                    && taker.find(name).isEmpty()
                    && gap.draft().find(name).isEmpty()
                    && !gap.draft().isBarred(name)) {
                add(Kind.SHARE_NAMES, () -> gap.draft().column(name, why));
            }
        }
    }

    private static long ownWidth(Columns columns) {
        return columns.named().size()
                - columns.open().stream().mapToLong(Gap::width).sum();
    }

    private static boolean isOpen(Named column) {
        Draft.Slot slot = column.value().column();
        return slot != null && !slot.table().isOrdered() && slot.name().equals(column.name());
    }

    /** How many words of a column's name stand in the table's: {@code shop_name} is likelier in {@code dim_shop}. */
    private static long likeness(Draft draft, String column) {
        Splitter words = Splitter.on('_').omitEmptyStrings();
        return words.splitToStream(column)
                .filter(words.splitToList(draft.name().name())::contains)
                .count();
    }

    private void add(Kind kind, Runnable choice) {
        waiting.computeIfAbsent(kind, absent -> new ArrayList<>()).add(choice);
    }
}
