package dev.daybreak.scheduler.trial;

import com.google.common.collect.Range;
import dev.daybreak.engine.diff.DiffOptions;
import dev.daybreak.engine.transfer.Sources;
import dev.daybreak.project.LoadResult;
import dev.daybreak.project.Project;
import dev.daybreak.project.fingerprint.Overrides;
import dev.daybreak.project.survey.Survey;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a user asks to have tried.
 *
 * @param edited the project as it is to be
 * @param live the project whose scripts are the "before"; when empty, those that computed the published instances
 * @param tasks names or globs; when empty, the tasks that have changed, unless {@code all} is set
 * @param dates when empty, the latest that is published
 * @param survey present if no rows are to be read, and the scripts are only tried to see which of them run
 * @param keys by table, the key to compare by
 * @param commandLine spells a remedy's command, for the project whose data is read
 */
public record TrialRequest(
        LoadResult edited,
        Optional<Project> live,
        List<String> tasks,
        boolean all,
        Optional<Range<LocalDate>> dates,
        Optional<Survey> survey,
        Map<String, String> params,
        Map<TableName, List<String>> keys,
        DiffOptions comparing,
        Function<List<String>, String> commandLine) {

    boolean emptySources() {
        return survey.isPresent();
    }

    Sources sources() {
        return emptySources()
                ? Sources.EMPTY
                : new Sources(live.map(other -> other.config().directory()), false);
    }

    Overrides overrides() {
        return new Overrides(params, Optional.empty(), Optional.empty());
    }
}
