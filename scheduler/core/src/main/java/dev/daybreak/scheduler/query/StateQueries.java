package dev.daybreak.scheduler.query;

import dev.daybreak.scheduler.alert.outbox.AlertQueries;
import dev.daybreak.scheduler.audit.AuditQueries;
import dev.daybreak.scheduler.node.NodeRegistry;
import dev.daybreak.scheduler.node.NodeView;
import dev.daybreak.scheduler.node.SchedulerHealth;
import dev.daybreak.scheduler.quality.CheckQueries;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.watermark.Watermarks;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jooq.DSLContext;

/** Every way to read the state, by subject. */
public record StateQueries(DSLContext db, Clock clock, Supposed supposed) {
    public StateQueries(DSLContext db, Clock clock) {
        this(db, clock, Supposed.NOTHING);
    }

    public static StateQueries of(StateDatabase state, Clock clock) {
        return new StateQueries(state.dsl(), clock);
    }

    /** The same, but {@link #writes} and {@link #records} answer as if some more had been published. */
    public StateQueries supposing(Supposed published) {
        return new StateQueries(db, clock, published);
    }

    public ScriptQueries scripts() {
        return new ScriptQueries(db);
    }

    public InstanceQueries instances() {
        return new InstanceQueries(db, clock);
    }

    public OverviewQueries overview() {
        return new OverviewQueries(db, clock);
    }

    public TroubleQueries troubles() {
        return new TroubleQueries(db, clock);
    }

    public RequestQueries requests() {
        return new RequestQueries(db, clock);
    }

    public CoverageQueries coverage() {
        return new CoverageQueries(db);
    }

    public ResumeQueries resumes() {
        return new ResumeQueries(db, clock);
    }

    public RefusalQueries refusals() {
        return new RefusalQueries(db);
    }

    public ScheduleQueries schedule() {
        return new ScheduleQueries(db);
    }

    public BaselineQueries baselines() {
        return new BaselineQueries(db);
    }

    public HoldQueries holds() {
        return new HoldQueries(db);
    }

    public WriteQueries writes() {
        return new WriteQueries(db, supposed);
    }

    public ReadQueries reads() {
        return new ReadQueries(db);
    }

    public RecordQueries records() {
        return new RecordQueries(db, supposed);
    }

    public DeliveryQueries deliveries() {
        return new DeliveryQueries(db);
    }

    public CheckQueries checks() {
        return new CheckQueries(db);
    }

    public AlertQueries alerts() {
        return new AlertQueries(db);
    }

    public AuditQueries audit() {
        return new AuditQueries(db);
    }

    /** The live processes that run the schedule. */
    public List<NodeView> servers() {
        return new NodeRegistry(db).servers();
    }

    /** When a server last made sure that every due instance exists. Empty if the project has never been served. */
    public Optional<Instant> lastReconciled() {
        return new Watermarks(db).plan().lastReconciled();
    }

    /** @param deadLoops those of the caller's own process, which the state knows nothing of */
    public SchedulerHealth health(List<String> deadLoops) {
        return SchedulerHealth.of(servers(), lastReconciled(), deadLoops, clock.instant());
    }

    /** Like {@link #inOneSnapshot}, for work that takes long. It is given the number of the warehouse's last commit. */
    public <T> T inOneLongSnapshot(BiFunction<StateQueries, Long, T> reading) {
        return inOneSnapshot(queries -> {
            queries.db().execute("set local idle_in_transaction_session_timeout = 0");
            return reading.apply(
                    queries,
                    queries.db()
                            .fetchSingle("select last_commit from warehouse")
                            .get(0, Long.class));
        });
    }

    /** Makes several queries that all see the state as of one moment. */
    public <T> T inOneSnapshot(Function<StateQueries, T> reading) {
        return db.transactionResult(tx -> {
            tx.dsl().execute("set transaction isolation level repeatable read, read only");
            return reading.apply(new StateQueries(tx.dsl(), clock));
        });
    }
}
