package dev.daybreak.scheduler.trial;

import dev.daybreak.engine.transfer.file.Locations;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.Transfer;
import java.util.stream.Stream;

/** Finds the data files that a branch has added or changed, such as a list of countries that is kept with the scripts. */
record EditedFiles(TrialRequest request, Project project) {
    /** By a LOAD, or as an external table. */
    boolean areReadBy(InstanceKey key) {
        Task task = project.task(key.task());
        if (task.kind() != Task.Kind.SQL) {
            return false;
        }
        BoundTask bound = project.bind(task, key, request.params());
        Schemas schemas = bound.schemas();
        return (task.mentions("load")
                        && Parser.parse(bound.source()).statements().stream().anyMatch(this::areLoadedBy))
                || Stream.of(Role.INPUT, Role.CHECK_INPUT, Role.WRITTEN)
                        .flatMap(role -> bound.tables(role).stream())
                        .flatMap(table -> schemas.findFiles(table).stream())
                        .anyMatch(files -> differ(files.location()));
    }

    boolean areLoadedBy(Statement statement) {
        return statement instanceof Transfer.LoadFiles load
                && differ(load.location().value());
    }

    private boolean differ(String location) {
        try {
            return request.live().stream()
                    .anyMatch(live -> Locations.hasOwnFiles(
                            project.config().directory(), live.config().directory(), location));
        } catch (DaybreakException badLocation) {
            // The script's own run reports it, with its place.
            return false;
        }
    }
}
