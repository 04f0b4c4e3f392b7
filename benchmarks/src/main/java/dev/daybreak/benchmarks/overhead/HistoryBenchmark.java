package dev.daybreak.benchmarks.overhead;

import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.Timing;
import dev.daybreak.scheduler.state.StateDatabase;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.Locale;
import java.util.stream.Stream;
import org.jooq.impl.DSL;

/**
 * Measures whether old instances slow new ones down. It times the same run in two projects, one of which has a long
 * history of the very same tasks.
 */
public final class HistoryBenchmark implements Benchmark {
    private static final SmallTasks TASKS = new SmallTasks(50, 2);
    private static final LocalDate FIRST_DAY = LocalDate.of(2022, 10, 1);

    /** Repeats the first day's instances, attempts, reads and writes on each of so many days before it. */
    private static final String HISTORY = """
            set local session_replication_role = replica;
            insert into task_instance (task, bizdate, slot, scheduled_at, outcome, served, attempts, started_at, finished_at)
            select task, bizdate - back, slot, scheduled_at - back * interval '1 day', outcome, served, attempts,
                   started_at, finished_at
            from generate_series({0}, 1, -1) back, task_instance order by back desc;

            create temporary table copies on commit drop as
            select old.id, old.bizdate, first.id as original, to_char(old.bizdate, 'YYYYMMDD') as day
            from task_instance old join task_instance first using (task)
            where first.bizdate = '2022-10-01' and old.bizdate < first.bizdate order by old.id;

            insert into attempt (instance_id, number, request_id, node_id, node_name, ending, started_at, finished_at)
            select copies.id, number, request_id, node_id, node_name, ending, started_at, finished_at
            from copies join attempt on instance_id = original;

            insert into instance_access
            select id, kind, replace(name, '20221001', day), copies.bizdate, slot, replace(partitions, '20221001', day),
                   bounded_by, replace(low, '20221001', day), replace(high, '20221001', day)
            from copies join instance_access on instance_id = original;
            """;

    @Override
    public String name() {
        return "history";
    }

    @Override
    public String description() {
        return "time per small task, with no history and with instances=1000000 old instances";
    }

    @Override
    @SuppressWarnings("try") // Held open as a server holds it, so that no round pays for starting PostgreSQL.
    public void run(Bench bench) throws Exception {
        int instances = bench.option("instances", 1_000_000);
        Path young = TASKS.writeProject(bench, "young");
        Path old = TASKS.writeProject(bench, "old");
        try (StateDatabase youngState = StateDatabase.openEmbedded(young);
                StateDatabase oldState = StateDatabase.openEmbedded(old)) {
            Timing.Work youngDay = nextDayOf(bench, young);
            Timing.Work oldDay = nextDayOf(bench, old);
            youngDay.run();
            oldDay.run();

            oldState.dsl()
                    .transaction(
                            transaction -> transaction.dsl().execute(HISTORY, DSL.inline(instances / TASKS.count())));
            // What PostgreSQL does by itself while a history grows, and would otherwise do during the rounds.
            oldState.dsl().execute("vacuum analyze");
            oldState.dsl().execute("checkpoint");

            double[] millis = Timing.medians(bench.option("rounds", 3), youngDay, oldDay);
            bench.report("no history", millis[0] / TASKS.count(), "ms");
            bench.report(String.format(Locale.ROOT, "%,d old instances", instances), millis[1] / TASKS.count(), "ms");
        }
    }

    private static Timing.Work nextDayOf(Bench bench, Path project) {
        Iterator<LocalDate> dates =
                Stream.iterate(FIRST_DAY, day -> day.plusDays(1)).iterator();
        return () -> bench.daybreak(project, "run", "--bizdate", dates.next().toString());
    }
}
