package dev.daybreak.benchmarks.web;

import static java.util.stream.Collectors.joining;

import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.scheduler.request.Progress;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.state.StoredJson;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.jooq.impl.DSL;

/**
 * A large generated project for {@link PagesBenchmark}, with ten layers of tasks that have three parents each. Some
 * fail, so today has root causes and hundreds of instances waiting behind them. Each task writes one of the
 * {@link BusyTables}, and the task {@code source} writes a table with real checks and a real history.
 *
 * @param failures how many tasks fail today: three in the fourth layer, and the others beside the layers
 */
record BusyProject(Bench bench, int width, int failures) {
    static final int LAYERS = 10;
    static final int FAILING_LAYER = 3;
    static final int QUERIES_A_DAY = 200;

    private static final String SOURCE = """
            --@check=row_count anomaly warn
            --@check=row_count change vs 1d warn 20% block 50%
            --@check=min(amount) >= 0
            CREATE TABLE IF NOT EXISTS source (id BIGINT, amount BIGINT) PARTITIONED BY (ds STRING);
            INSERT OVERWRITE TABLE source PARTITION (ds = '${bizdate}')
            SELECT id, id * 3 FROM (SELECT explode(sequence(1, 100)) AS id) ids;
            """;

    /**
     * For the bizdates from {0} to {1}: each task's instance, attempt and three checks. One in 200 fails and alerts.
     */
    private static final String HISTORY = """
            with days as (select day::date from generate_series({0}::date, {1}::date, '1 day') day),
            instances as (
                insert into task_instance (task, bizdate, slot, scheduled_at, outcome, served, attempts, started_at, finished_at)
                select task, day, '00:00', day + 1, case when random() < 0.005 then 'FAILED' else 'SUCCEEDED' end, true, 1,
                       day + 1 + interval '1 s' * n, day + 1 + interval '1 s' * (n + 1 + random() * 60)
                from days, unnest({2}::text[]) with ordinality as tasks(task, n) order by day, n
                returning *),
            attempts as (
                insert into attempt (instance_id, number, request_id, node_id, node_name, ending, started_at, finished_at, script, log)
                select id, 1, 0, 0, 'earlier', outcome, started_at, finished_at, 'SELECT 1;', 'done' from instances),
            alerts as (
                insert into alert (dedup_key, kind, title, task, bizdate, content, created_at, routed_at)
                select 'old ' || instances.id, kind, title, instances.task, instances.bizdate, content, finished_at, finished_at
                from instances, (select * from alert order by id limit 1) model where outcome = 'FAILED')
            insert into check_outcome (task, bizdate, slot, ordinal, table_name, rule, group_name, rows_checked, verdict, value,
                                       block_lower, message, holds, published)
            select task, bizdate, slot, n, task, 'rule ' || n, '', 100, case when random() < 0.003 then 'WARN' else 'PASS' end,
                   round(100 + random() * 20), 50, 'a value', false, true
            from instances, generate_series(1, 3) n order by bizdate, id
            """;

    /** The record of {2} readers' queries on each day from {0} to {1}. */
    private static final String QUERIES = """
            insert into query_entry (started_at, actor, address, format, statement, outcome, row_count, millis)
            select day + interval '1 min' * n, 'reader', '127.0.0.1', 'json',
                   'SELECT venture, sum(amount) FROM t_9_0 WHERE id > ' || n || ' GROUP BY venture', 'ANSWERED', 2, 80
            from generate_series({0}::date, {1}::date, '1 day') day, generate_series(1, {2}) n
            """;

    /** A backfill of all tasks from {0} to {1}, which has finished the first half of those dates. */
    private static final String STOPPED = """
            with stopped as (
                insert into request (kind, state, options, requested_by, created_at, finished_at, progress)
                values ('BACKFILL', 'CANCELLED', {2}::jsonb, 'somebody', now(), now(), {3}::jsonb) returning id),
            entries as (
                insert into request_instance
                select stopped.id, task, bizdate, slot, case when bizdate - {0} < {1} - bizdate then 'SUCCEEDED' end,
                       false, null, false, bizdate - {0} < {1} - bizdate
                from stopped, task_instance where bizdate between {0} and {1})
            select id from stopped
            """;

    static String task(int layer, int column) {
        return "t_" + layer + "_" + column;
    }

    Path write() throws IOException {
        bench.write("daybreak.yml", "timezone: UTC\nbaselines: [{name: morning, tasks: ['t_9_*'], by: '07:00'}]\n");
        bench.write("tasks/source.sql", SOURCE);
        for (int layer = 0; layer < LAYERS; layer++) {
            for (int column = 0; column < width; column++) {
                bench.write("tasks/" + task(layer, column) + ".sql", script(layer, column));
            }
        }
        for (int feed = 0; feed < failures - 3; feed++) {
            bench.write("tasks/feed_" + feed + ".sh", feed(feed));
        }
        // What is held up today has its table from earlier days.
        bench.write(
                "earlier.txt",
                IntStream.range(0, LAYERS * width)
                        .mapToObj(i -> BusyTables.create(task(i / width, i % width), i))
                        .collect(joining()));
        bench.daybreak(
                bench.scratch(),
                "sql",
                "--file",
                bench.scratch().resolve("earlier.txt").toString());
        return bench.scratch();
    }

    /** Call it once today has run, since today's first alert is the model for the old ones. */
    void addHistory(StateDatabase state, LocalDate from, LocalDate to) {
        bench.daybreak(bench.scratch(), "backfill", "source", "--from", from.toString(), "--to", to.toString());
        String[] tasks = IntStream.range(0, LAYERS * width)
                .mapToObj(i -> task(i / width, i % width))
                .toArray(String[]::new);
        state.dsl().execute(HISTORY, DSL.val(from), DSL.val(to), DSL.val(tasks));
        String[] withShapes = IntStream.range(0, LAYERS * BusyTables.WITH_SHAPES)
                .mapToObj(i -> task(i % LAYERS, i / LAYERS))
                .toArray(String[]::new);
        state.dsl().execute(BusyTables.HISTORY, DSL.val(from), DSL.val(to), DSL.val(withShapes));
        state.dsl().execute(QUERIES, DSL.val(from), DSL.val(to), DSL.val(QUERIES_A_DAY));
        bench.daybreak(bench.scratch(), "sql", BusyTables.ventures(from, to));
        // What PostgreSQL does by itself while a history grows.
        state.dsl().execute("vacuum analyze");
        state.dsl().execute("checkpoint");
    }

    /** Four in five fail for one cause. Each of the others has its own, and so has to be weighed by itself. */
    private static String feed(int feed) {
        String error = feed % 5 == 0 ? "no table shard_" + feed : "HTTP 429 for $bizdate after $RANDOM ms";
        return "#@extra_output=feed_" + feed + "\necho \"$DAYBREAK_TASK: " + error + "\"; exit 1\n";
    }

    /** Returns its number. */
    long addStoppedBackfill(StateDatabase state, LocalDate from, LocalDate to) {
        int half = LAYERS * width * (int) from.datesUntil(to.plusDays(1)).count() / 2;
        return state.dsl()
                .fetchSingle(
                        STOPPED,
                        DSL.val(from),
                        DSL.val(to),
                        DSL.val(StoredJson.write(Request.backfill(from, to))),
                        DSL.val(StoredJson.write(new Progress(half, 0, 0, 0, 0, 0, half))))
                .get(0, Long.class);
    }

    private String script(int layer, int column) {
        String table = task(layer, column);
        String create = BusyTables.create(table, layer * width + column);
        if (layer == 0) {
            return create + BusyTables.fromSource(table);
        }
        List<String> parents = IntStream.of(column, column + 1, column * 7 + 3)
                .mapToObj(parent -> task(layer - 1, parent % width))
                .toList();
        String feeds = IntStream.iterate(
                        column, feed -> layer == FAILING_LAYER + 1 && feed < failures - 3, feed -> feed + width)
                .mapToObj(feed -> "--@extra_input=feed_" + feed + "\n")
                .collect(joining());
        boolean fails = layer == FAILING_LAYER && column < 3;
        return feeds + create + BusyTables.fromParents(table, parents, fails ? "mistyped" : "a.amount");
    }
}
