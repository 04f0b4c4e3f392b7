package dev.daybreak.scheduler.query;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.InstanceRecord;
import dev.daybreak.scheduler.instance.TableWrite;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The records that a trial's runs would have left in the state if they had been published. A trial writes nothing
 * there, so queries lay these records over the stored ones. Each instance of the trial thus sees the earlier ones as
 * published.
 *
 * @param writes each instance's writes, which take the place of its stored ones
 */
public record Supposed(Map<InstanceKey, InstanceRecord> records, ListMultimap<InstanceKey, TableWrite> writes) {
    static final Supposed NOTHING = new Supposed(Map.of(), ImmutableListMultimap.of());

    public static Supposed empty() {
        return new Supposed(new HashMap<>(), ArrayListMultimap.create());
    }

    public void add(InstanceRecord published, List<TableWrite> written) {
        records.put(published.key(), published);
        writes.replaceValues(published.key(), written);
    }

    /** @param asked the condition that the stored records have met */
    List<InstanceRecord> records(List<InstanceRecord> stored, Predicate<InstanceKey> asked) {
        return records.isEmpty()
                ? stored
                : Stream.concat(
                                stored.stream().filter(found -> !records.containsKey(found.key())),
                                records.values().stream().filter(own -> asked.test(own.key())))
                        .toList();
    }

    List<TableWrite> writes(List<TableWrite> stored, Predicate<TableWrite> asked) {
        return records.isEmpty()
                ? stored
                : Stream.concat(
                                stored.stream().filter(write -> !records.containsKey(write.instance())),
                                writes.values().stream().filter(asked))
                        .toList();
    }
}
