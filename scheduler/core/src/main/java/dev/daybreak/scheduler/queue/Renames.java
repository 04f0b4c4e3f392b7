package dev.daybreak.scheduler.queue;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.daybreak.project.Project;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.query.StateQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jooq.DSLContext;

/**
 * Compares a version of the project with the tasks that the state remembers, to find those that were renamed. A task
 * without history is taken for a removed task under a new name if the two have the same script, or else the same
 * outputs, and neither matches any other.
 *
 * @param found the renames
 * @param changed the tasks that are new, or differ from what is remembered of them
 */
record Renames(List<Rename> found, List<KnownTask> changed) {
    // Instances that only wait or were skipped are no past, so a file may be copied first and deleted a little later.
    private static final String WITHOUT_PAST = """
            select name from unnest(?::text[]) name
            where (select true from task_instance where task = name and (attempts > 0 or outcome <> 'SKIPPED') limit 1) is null
            """;

    static Renames in(StateQueries queries, Project project) {
        DSLContext db = queries.db();
        Map<String, KnownTask> known = KnownTask.stored(db);
        List<KnownTask> changed = project.tasks().stream()
                .map(KnownTask::of)
                .filter(task -> !task.equals(known.get(task.name())))
                .toList();
        List<FormerTask> removed = new ArrayList<>(known.values());
        removed.removeIf(task -> !project.lacks(task.name()));
        if (changed.stream().anyMatch(task -> !known.containsKey(task.name()))) {
            removed.addAll(UnrecordedTask.find(queries, project, known.keySet()));
        }
        if (removed.isEmpty()) {
            return new Renames(List.of(), changed);
        }
        Object names = project.tasks().stream().map(Task::name).toArray(String[]::new);
        List<Task> added =
                new ArrayList<>(db.fetch(WITHOUT_PAST, names).map(row -> project.task(row.get(0, String.class))));
        // The script goes first, since it tells apart several writers of one table that were renamed together.
        List<Rename> found = new ArrayList<>(takePairs(removed, added, FormerTask::hadTheScriptOf));
        // A manual task that was there all along, say for repairs, shares a table with the removed one but is not it.
        added.removeIf(task -> task.schedule().isManual() && known.containsKey(task.name()));
        found.addAll(takePairs(removed, added, FormerTask::hadTheOutputsOf));
        return new Renames(found, changed);
    }

    /** Pairs those that fit each other and nothing else, and takes them out of both lists. */
    private static List<Rename> takePairs(
            List<FormerTask> removed, List<Task> added, BiPredicate<FormerTask, Task> fits) {
        List<Rename> possible = removed.stream()
                .flatMap(former -> added.stream()
                        .filter(task -> fits.test(former, task))
                        .map(task -> new Rename(former.name(), task.name())))
                .toList();
        Multiset<String> mentions = HashMultiset.create();
        possible.forEach(rename -> mentions.addAll(List.of(rename.from(), rename.to())));
        List<Rename> certain = possible.stream()
                .filter(rename -> mentions.count(rename.from()) == 1 && mentions.count(rename.to()) == 1)
                .toList();
        for (Rename rename : certain) {
            removed.removeIf(former -> former.name().equals(rename.from()));
            added.removeIf(task -> task.name().equals(rename.to()));
        }
        return certain;
    }
}
