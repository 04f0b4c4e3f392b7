package dev.daybreak.scheduler.vantage;

import com.google.common.collect.Sets;
import dev.daybreak.engine.workspace.Revisions;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Handles views that a task defines anew in each run with its date in them, such as {@code WHERE ds = '${bizdate}'}.
 * The catalog holds only one definition. So a reader gets the definition of its own date in private, and a late run
 * does not replace that of a later date.
 */
record DatedViews(Standpoint self, Revisions revisions) {
    /**
     * The statements that define the dated views which the instance reads, as of its date. They are never published.
     */
    List<Statement> forReading() {
        List<Statement> definitions = new ArrayList<>();
        Set<TableName> seen = new HashSet<>(self.bound().tables(Role.WRITTEN));
        Sets.union(self.bound().tables(Role.INPUT), self.bound().tables(Role.EXCLUDED_INPUT))
                .forEach(input -> collect(input, seen, definitions));
        return definitions;
    }

    /** Keeps the script's own dated views from being published if a later instance has published its own. */
    void standBack(List<Statement> script, Consumer<String> log) {
        List<TableName> views = views(script)
                .map(this::nameOf)
                .filter(view -> self.dating().defines(self.task(), view))
                .toList();
        if (views.isEmpty()) {
            return;
        }
        self.queries()
                .records()
                .lastPublishedAfter(self.key())
                .ifPresent(later -> views.forEach(view -> {
                    revisions.keepPrivate(view);
                    log.accept(view + " keeps what " + later + " wrote");
                }));
    }

    private void collect(TableName name, Set<TableName> seen, List<Statement> definitions) {
        if (!seen.add(name) || revisions.table(name).isPresent()) {
            return;
        }
        self.dating().sourcesOf(name).forEach(source -> collect(source, seen, definitions));
        for (String writer : self.project().graph().writers(name)) {
            Task task = self.project().task(writer);
            if (!task.schedule().isManual() && self.dating().defines(task, name)) {
                self.lastDue(task).stream()
                        .flatMap(key -> views(self.scriptOf(key)))
                        .filter(view -> nameOf(view).equals(name))
                        .forEach(view -> {
                            revisions.keepPrivate(name);
                            definitions.add(view.replacing(view.name()));
                        });
            }
        }
    }

    private static Stream<Definition.CreateView> views(List<Statement> script) {
        return script.stream().filter(Definition.CreateView.class::isInstance).map(Definition.CreateView.class::cast);
    }

    private TableName nameOf(Definition.CreateView view) {
        return Lineage.table(view.name(), self.project().config().names());
    }
}
