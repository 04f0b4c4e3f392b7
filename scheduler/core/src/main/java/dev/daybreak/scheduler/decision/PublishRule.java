package dev.daybreak.scheduler.decision;

import dev.daybreak.project.text.Wording;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Decides whether the data that an attempt has staged becomes visible. Every publish and approval goes by it. */
public final class PublishRule {
    private static final int TABLES_NAMED = 5;

    /** What entitles the data to be published. */
    public enum Warrant {
        /** The attempt that computed the data asks, and still holds its lease. */
        LEASE,
        /** The attempt that computed the data asks, but has been killed, cancelled or taken for dead. */
        ENDED_LEASE,
        /** A person has approved the held data. */
        APPROVAL
    }

    /**
     * What others have committed since the attempt took its snapshot of the warehouse.
     *
     * @param conflict why the staged data cannot be applied to the tables as they are now
     * @param changedInputs the tables in which data that it read has changed, other than by a later bizdate
     * @param changedTables the tables in which anything that it read or wrote has changed
     */
    public record Interference(Optional<String> conflict, Set<TableName> changedInputs, Set<TableName> changedTables) {
        public static final Interference NONE = new Interference(Optional.empty(), Set.of(), Set.of());

        public static Interference conflict(String what) {
            return new Interference(Optional.of(what), Set.of(), Set.of());
        }
    }

    /**
     * The facts about some staged data.
     *
     * @param objection the check that holds the data back
     */
    public record Candidate(Warrant warrant, Optional<String> objection, Interference interference) {

        public Candidate given(Interference found) {
            return new Candidate(warrant, objection, found);
        }
    }

    public enum Action {
        PUBLISH,
        /** Publish it, and mark the instance as stale at once. */
        PUBLISH_AS_STALE,
        /** Keep it out of sight, for a person to approve. */
        HOLD,
        /** Drop it. Only running the instance again gives data that may be published. */
        RECOMPUTE,
        /** Drop it. Whoever ended the attempt has already said what becomes of the instance. */
        DISCARD;

        public boolean publishes() {
            return this == PUBLISH || this == PUBLISH_AS_STALE;
        }
    }

    /** @param reason empty for a plain {@code PUBLISH} */
    public record Ruling(Action action, String reason) {}

    private PublishRule() {}

    /**
     * Interference never turns a refusal into a publish. So a caller may first ask with {@link Interference#NONE}, and
     * need look at the warehouse only if that answer publishes.
     */
    public static Ruling decide(Candidate candidate) {
        boolean approved = candidate.warrant() == Warrant.APPROVAL;
        Interference found = candidate.interference();
        if (candidate.warrant() == Warrant.ENDED_LEASE) {
            return new Ruling(Action.DISCARD, "the attempt was ended from outside");
        }
        if (candidate.objection().isPresent() && !approved) {
            return new Ruling(Action.HOLD, candidate.objection().get());
        }
        if (found.conflict().isPresent()) {
            return new Ruling(Action.RECOMPUTE, found.conflict().get());
        }
        // Data may be held for days. Approving it must not undo, or pass over, what was published in that time.
        if (approved && !found.changedTables().isEmpty()) {
            return new Ruling(Action.RECOMPUTE, named(found.changedTables()) + " changed");
        }
        if (!found.changedInputs().isEmpty()) {
            return new Ruling(Action.PUBLISH_AS_STALE, named(found.changedInputs()) + " changed while it ran");
        }
        return new Ruling(Action.PUBLISH, "");
    }

    private static String named(Set<TableName> tables) {
        return Wording.list(List.copyOf(new TreeSet<>(tables)), TABLES_NAMED);
    }
}
