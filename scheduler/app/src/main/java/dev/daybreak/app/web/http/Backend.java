package dev.daybreak.app.web.http;

import dev.daybreak.engine.Engines;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.config.Redaction;
import dev.daybreak.scheduler.Scheduler;
import dev.daybreak.scheduler.alert.StoredAlert;
import dev.daybreak.scheduler.alert.outbox.AlertQueries;
import dev.daybreak.scheduler.audit.AuditQueries;
import dev.daybreak.scheduler.audit.QueryLog;
import dev.daybreak.scheduler.baseline.BaselineForecast;
import dev.daybreak.scheduler.baseline.Baselines;
import dev.daybreak.scheduler.instance.AttemptView;
import dev.daybreak.scheduler.quality.CheckQueries;
import dev.daybreak.scheduler.query.CoverageQueries;
import dev.daybreak.scheduler.query.HoldQueries;
import dev.daybreak.scheduler.query.InstanceQueries;
import dev.daybreak.scheduler.query.OverviewQueries;
import dev.daybreak.scheduler.query.RefusalQueries;
import dev.daybreak.scheduler.query.RequestQueries;
import dev.daybreak.scheduler.query.ScriptQueries;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.query.WriteQueries;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.triage.Triage;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What the routes use to reach the running project: the scheduler for actions, and the queries over the state. */
public record Backend(Scheduler scheduler, StateDatabase state, Warehouse warehouse, Engines engines, Clock clock) {

    /** The last valid version. Keep it for the length of a request, since an edit replaces it. */
    public Project project() {
        return scheduler.project();
    }

    public ProjectConfig config() {
        return project().config();
    }

    public ZoneId zone() {
        return config().timezone();
    }

    /** The bizdate of what is scheduled today. */
    public LocalDate today() {
        return Bizdates.at(clock.instant(), zone());
    }

    public InstanceQueries instances() {
        return queries().instances().against(project());
    }

    /** Returns an instance's attempts, with secrets blanked out so that readers may see them. */
    public List<AttemptView> attempts(InstanceKey key) {
        Redaction redaction = Redaction.ofBoundSql(project().config());
        return instances().attempts(key).stream()
                .map(attempt -> attempt.blankedBy(redaction))
                .toList();
    }

    public OverviewQueries overview() {
        return queries().overview();
    }

    public Triage triage() {
        return new Triage(queries(), project());
    }

    public CheckQueries checks() {
        return queries().checks();
    }

    public WriteQueries writes() {
        return queries().writes();
    }

    public HoldQueries holds() {
        return queries().holds();
    }

    public RequestQueries requests() {
        return queries().requests();
    }

    public CoverageQueries coverage() {
        return queries().coverage();
    }

    public RefusalQueries refusals() {
        return queries().refusals();
    }

    public ScriptQueries scripts() {
        return queries().scripts();
    }

    public AlertQueries alerts() {
        return queries().alerts();
    }

    public List<BaselineForecast> baselines(LocalDate bizdate) {
        return new Baselines(queries()).on(project(), bizdate);
    }

    /** The newest alerts with an id below {@code before}. */
    public List<StoredAlert> alerts(boolean undeliveredOnly, Optional<Long> before, int most) {
        long below = before.orElse(Long.MAX_VALUE);
        return undeliveredOnly ? alerts().undelivered(below, most) : alerts().recent(below, most);
    }

    public AuditQueries audit() {
        return queries().audit();
    }

    public QueryLog queryLog() {
        return QueryLog.of(state, clock);
    }

    public Set<String> pausedTasks() {
        return queries().schedule().pausedTasks();
    }

    private StateQueries queries() {
        return StateQueries.of(state, clock);
    }
}
