package dev.daybreak.scheduler.node;

import dev.daybreak.project.Project;
import dev.daybreak.scheduler.state.StateDatabase;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * This process's row in the table {@code node}, by which other processes know that it is alive. The process must keep
 * renewing the lease. Once it stops, it is taken for dead, and loses its attempts and requests.
 */
public final class NodeLease {
    static final String HOST = hostName();

    // A process that was taken for dead comes back under the same id. What it had is lost to it all the same.
    private static final String RENEW = """
            insert into node (id, host, pid, session_pid, lease_until, started_at, project_version, slots, hindrance)
            overriding system value
            values ({0}, {1}, {2}, pg_backend_pid(), now() + {3} * interval '1 millisecond', {4}, {5}, {6}, {7})
            on conflict (id) do update
            set session_pid = excluded.session_pid, lease_until = excluded.lease_until,
                project_version = excluded.project_version, slots = excluded.slots, hindrance = excluded.hindrance
            """;

    private final DSLContext db;
    private final Duration length;
    private final Instant startedAt;
    private final long id;
    private final long pid = ProcessHandle.current().pid();
    private volatile @Nullable Project served;
    private volatile @Nullable String hindrance;

    public NodeLease(StateDatabase state, Duration length, Clock clock) {
        this.db = state.dsl();
        this.length = length;
        this.startedAt = clock.instant();
        this.id = db.fetchSingle("select nextval(pg_get_serial_sequence('node', 'id'))")
                .get(0, Long.class);
        renew();
    }

    public long id() {
        return id;
    }

    public String name() {
        return pid + "@" + HOST;
    }

    /** Tells the others which version of the project this process schedules. */
    public void serve(Project project) {
        served = project;
        renew();
    }

    /** Tells the others why this process starts nothing at present; null once it starts things again. */
    public void hinderedBy(@Nullable String reason) {
        hindrance = reason;
        renew();
    }

    public synchronized void renew() {
        Project project = served;
        db.execute(
                RENEW,
                DSL.val(id),
                DSL.val(HOST),
                DSL.val(pid),
                DSL.val(length.toMillis()),
                DSL.val(startedAt),
                DSL.val(project == null ? null : project.version(), String.class),
                DSL.val(project == null ? 0 : project.config().slots()),
                DSL.val(hindrance, String.class));
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException unresolvable) {
            return "localhost";
        }
    }
}
