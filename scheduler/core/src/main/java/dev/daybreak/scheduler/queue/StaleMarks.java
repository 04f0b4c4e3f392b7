package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Sets;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.Precedence;
import dev.daybreak.scheduler.instance.Differences;
import dev.daybreak.scheduler.instance.Writer;
import dev.daybreak.scheduler.query.InstanceRows;
import dev.daybreak.scheduler.queue.Readings.Reading;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jooq.Condition;
import org.jooq.DSLContext;

/**
 * Keeps track of which successes are stale. Each publish records the partitions and columns that it read and wrote.
 * When a later publish changes what a success has read, that success is marked.
 *
 * <p>The readers of a stale instance's output are marked too, and so on, since its rerun may change what they read.
 * Such a mark is <em>inherited</em>, and names one stale instance that it comes through. When that one is fresh again
 * and has changed nothing for the reader, the mark passes to another stale input or, if there is none, goes.
 *
 * <p>A mark starts nothing: it tells people, and {@code --resume}, what to run again.
 */
final class StaleMarks {
    private static final Condition FRESH = TASK_INSTANCE.STALE_REASON.isNull();
    private static final Condition FRESH_OR_INHERITED = FRESH.or(TASK_INSTANCE.STALE_THROUGH.isNotNull());

    // An attempt that is running may have read either version, so its mark must outlast its cause.
    private static final String INHERIT = """
            update task_instance
            set stale_through = case when running_attempt is null then given.cause end,
                stale_reason = coalesce(?::text, (select stale_reason from task_instance where id = given.cause), stale_reason)
            from unnest(?::bigint[], ?::bigint[]) as given(id, cause) where task_instance.id = given.id
            """;

    private final QueueChange change;
    private final Readings readings;
    private final Set<Long> marked = new HashSet<>();

    private StaleMarks(QueueChange change, long writer, long request, Optional<Precedence> precedence) {
        this.change = change;
        this.readings = new Readings(change.db(), writer, request, precedence);
    }

    /**
     * Call it once the publish's reads and writes are recorded.
     *
     * @param builders later instances that added to, or updated, rows that this publish has changed
     */
    static void published(
            QueueChange change,
            Writer writer,
            boolean mayHaveReaders,
            Differences differences,
            Set<InstanceKey> builders) {
        long id = writer.instanceId();
        var marks = new StaleMarks(change, id, writer.requestId(), Optional.of(new Precedence(writer.project())));
        List<Reading> found = mayHaveReaders ? marks.readings.ofWritesBy(List.of(id), FRESH_OR_INHERITED) : List.of();
        Set<Long> changed = readersAmong(found, differences);
        if (!builders.isEmpty()) {
            changed.addAll(marks.idsWhere(InstanceRows.isOneOf(builders).and(FRESH_OR_INHERITED)));
        }
        marks.markChanged(changed, writer.key() + " was published after it ran");
        if (!writer.isFirst()) {
            marks.settleHeirsOf(id, writer.key());
        }
    }

    /** Returns how many instances become stale. */
    static int writtenByHand(QueueChange change, ChangeSet changes, Differences differences) {
        var marks = new StaleMarks(change, Readings.NOBODY, Readings.NOBODY, Optional.empty());
        for (Access access : Access.of(changes, Map.of())) {
            if (access.kind() != Access.Kind.READ) {
                marks.markChanged(
                        readersAmong(marks.readings.ofWriteByHand(access, FRESH_OR_INHERITED), differences),
                        access.name() + " was changed by `" + changes.author() + "` after it ran");
            }
        }
        return marks.marked.size();
    }

    /**
     * Passes an instance's mark on to its readers, or releases them, after the mark was set or cleared without a run.
     */
    static void settleHeirs(QueueChange change, long instanceId, InstanceKey key) {
        new StaleMarks(change, instanceId, Readings.NOBODY, Optional.empty()).settleHeirsOf(instanceId, key);
    }

    /** Gives instances a mark of their own, which only running them takes away. */
    static void mark(DSLContext db, Collection<Long> instanceIds, String reason) {
        db.update(TASK_INSTANCE)
                .set(TASK_INSTANCE.STALE_REASON, reason)
                .setNull(TASK_INSTANCE.STALE_THROUGH)
                .where(InstanceRows.among(TASK_INSTANCE.ID, instanceIds))
                .execute();
    }

    private static Set<Long> readersAmong(List<Reading> found, Differences differences) {
        return found.stream()
                .filter(reading -> reading.notices(differences))
                .map(Reading::reader)
                .collect(toCollection(HashSet::new));
    }

    private void markChanged(Set<Long> readers, String reason) {
        if (!readers.isEmpty()) {
            Set<Long> fresh =
                    idsWhere(InstanceRows.among(TASK_INSTANCE.ID, readers).and(FRESH));
            mark(change.db(), readers, reason);
            noteMarked(fresh);
            bequeath(readers, reason);
        }
    }

    /**
     * Releases the readers that inherited the instance's mark if it is now fresh. If it is still stale they inherit the
     * mark, since its next rerun may change what they have read.
     */
    private void settleHeirsOf(long id, InstanceKey key) {
        if (idsWhere(TASK_INSTANCE.ID.eq(id).and(FRESH)).isEmpty()) {
            bequeath(Set.of(id), "it read the output of " + key + ", which is stale");
        } else {
            release(Set.of(id));
        }
    }

    private void bequeath(Set<Long> stale, String reason) {
        Set<Long> heirs = new HashSet<>();
        for (Set<Long> wave = stale; !wave.isEmpty(); heirs.addAll(wave)) {
            Map<Long, Long> causes = causes(readings.ofWritesBy(wave, FRESH));
            inherit(causes, Optional.of(reason));
            wave = causes.keySet();
        }
        noteMarked(heirs);
    }

    private void release(Set<Long> fresh) {
        Set<Long> released = new HashSet<>();
        for (Set<Long> wave = fresh; !wave.isEmpty(); released.addAll(wave)) {
            Set<Long> heirs = idsWhere(
                    InstanceRows.among(TASK_INSTANCE.STALE_THROUGH, wave).andNot(FRESH));
            Map<Long, Long> others = heirs.isEmpty() ? Map.of() : causes(readings.ofStaleOutputBy(heirs));
            inherit(others, Optional.empty());
            wave = Set.copyOf(Sets.difference(heirs, others.keySet()));
            clear(wave);
        }
        if (!released.isEmpty()) {
            Resumption.keepFresh(change, released);
        }
    }

    /**
     * Picks for each reader the stale input that its mark comes through. Any would do, but the newest instance is
     * likely to be rerun last, which saves passing the mark on.
     */
    private static Map<Long, Long> causes(List<Reading> found) {
        return found.stream().collect(toMap(Reading::reader, Reading::writer, Math::max));
    }

    /** @param reason when empty, that of each cause */
    private void inherit(Map<Long, Long> causes, Optional<String> reason) {
        if (!causes.isEmpty()) {
            change.db()
                    .execute(
                            INHERIT,
                            reason.orElse(null),
                            causes.keySet().toArray(Long[]::new),
                            causes.values().toArray(Long[]::new));
        }
    }

    /** Clears inherited marks. An instance that has been claimed meanwhile no longer has one, and is left alone. */
    private void clear(Set<Long> heirs) {
        if (!heirs.isEmpty()) {
            change.db()
                    .update(TASK_INSTANCE)
                    .setNull(TASK_INSTANCE.STALE_REASON)
                    .setNull(TASK_INSTANCE.STALE_THROUGH)
                    .where(InstanceRows.among(TASK_INSTANCE.ID, heirs), TASK_INSTANCE.STALE_THROUGH.isNotNull())
                    .execute();
        }
    }

    private void noteMarked(Set<Long> instanceIds) {
        if (!instanceIds.isEmpty()) {
            Resumption.reopenStale(change, instanceIds);
            marked.addAll(instanceIds);
        }
    }

    private Set<Long> idsWhere(Condition condition) {
        return change.db()
                .select(TASK_INSTANCE.ID)
                .from(TASK_INSTANCE)
                .where(condition)
                .fetchSet(TASK_INSTANCE.ID);
    }
}
