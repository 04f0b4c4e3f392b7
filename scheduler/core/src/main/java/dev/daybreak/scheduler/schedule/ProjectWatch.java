package dev.daybreak.scheduler.schedule;

import static java.util.stream.Collectors.joining;

import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.project.LoadResult;
import dev.daybreak.project.Project;
import dev.daybreak.project.ProjectLoader;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.outbox.Alerter;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Loads the project again when its files change. A version that does not load, or does not resolve against the tables,
 * raises an alert and is not used. It is tried again when those tables change, since an ALTER may be all that it needs.
 */
final class ProjectWatch {
    private static final Logger LOG = LoggerFactory.getLogger(ProjectWatch.class);
    private static final String INCIDENT = "invalid project";
    private static final int MOST_ERRORS_SHOWN = 10;

    private final Warehouse warehouse;
    private final Alerter alerter;
    private final Consumer<Project> onNewVersion;
    private Project current;
    /** That of the latest load, valid or not, since it may name a file that is yet to be saved. */
    private ProjectConfig watched;

    private String seen = "";
    private String loaded = "";
    private Optional<Resolution> unresolved = Optional.empty();
    private volatile List<Problem> errors = List.of();

    ProjectWatch(Project current, Warehouse warehouse, Alerter alerter, Consumer<Project> onNewVersion) {
        this.current = current;
        this.watched = current.config();
        this.warehouse = warehouse;
        this.alerter = alerter;
        this.onNewVersion = onNewVersion;
    }

    List<Problem> errors() {
        return errors;
    }

    /** Files must look the same twice in a row, so that a deployment is not read when half done. */
    void look() {
        String before = seen;
        seen = ProjectLoader.fingerprint(watched);
        if (seen.equals(before)
                && (!seen.equals(loaded)
                        || unresolved.filter(Resolution::isOvertaken).isPresent())) {
            load();
            loaded = seen;
        }
    }

    private void load() {
        LoadResult result = ProjectLoader.load(current.config().directory());
        watched = result.project().config();
        List<Problem> found = result.isValid() ? needsRestart(result.project().config()) : result.errors();
        Optional<Resolution> resolution = Optional.empty();
        if (found.isEmpty() && !result.project().version().equals(current.version())) {
            resolution = Optional.of(new Resolution(result, current, warehouse));
            found = resolution.get().errors();
        }
        if (!found.isEmpty()) {
            if (!found.equals(errors)) {
                alert(found);
            }
        } else {
            if (!result.project().version().equals(current.version())) {
                onNewVersion.accept(result.project());
                current = result.project();
                LOG.info(
                        "Reloaded the project: {}",
                        Wording.count(current.tasks().size(), "task"));
            }
            alerter.resolve(INCIDENT, "The project is valid again, and its present version is in use.");
        }
        unresolved = resolution.filter(outcome -> !outcome.errors().isEmpty());
        errors = found;
    }

    private List<Problem> needsRestart(ProjectConfig next) {
        ProjectConfig now = current.config();
        boolean same = next.state().equals(now.state())
                && next.warehouse().equals(now.warehouse())
                && next.timezone().equals(now.timezone());
        return same
                ? List.of()
                : List.of(Problem.error(
                        ProjectConfig.FILE_NAME,
                        Position.NONE,
                        ErrorCode.INVALID_CONFIG,
                        "a change to state, warehouse or timezone needs a restart of serve"));
    }

    private void alert(List<Problem> found) {
        LOG.warn("Keeping the last valid version of the project: {}", found.get(0));
        String shown =
                found.stream().limit(MOST_ERRORS_SHOWN).map(Problem::toString).collect(joining("\n"));
        alerter.raise(Alert.of(
                        AlertKind.INVALID_PROJECT,
                        INCIDENT + " " + seen,
                        Wording.list(
                                found.stream().map(Problem::path).distinct().toList(), 1))
                .incident(INCIDENT)
                .summary(shown + "\nThe last valid version goes on running.")
                .command("See all problems", "validate", "--live")
                .build());
    }
}
