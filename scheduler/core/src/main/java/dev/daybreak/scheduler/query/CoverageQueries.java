package dev.daybreak.scheduler.query;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.request.Coverage;
import dev.daybreak.scheduler.request.Progress;
import dev.daybreak.scheduler.request.RequestView;
import dev.daybreak.scheduler.state.StoredJson;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.Result;
import org.jooq.impl.DSL;

/** Reads which instances a request covers, and how far it has come with each. */
public record CoverageQueries(DSLContext db) {
    /** The work of the request {0}, in the shape of {@code request_instance}. */
    public static final String QUEUED = """
            select request_id, task, bizdate, slot, work.outcome, only_if_stale, work.refusal, replay,
                   work.outcome is not distinct from 'SUCCEEDED' and exists (
                       select from attempt
                       where instance_id = work.instance_id and request_id = {0} and ending = 'SUCCEEDED') as own
            from work join task_instance on task_instance.id = work.instance_id
            where request_id = {0}
            """;

    private static final String STORED = "select * from request_instance where request_id = {0}";

    private static final String BY_DATE = """
            select bizdate, outcome, count(*)::int as instances from entry group by bizdate, outcome
            """;

    private static final String RUNNING = """
            select bizdate, count(*)::int as instances
            from attempt join task_instance on task_instance.id = instance_id
            where ending is null and request_id = ? group by bizdate
            """;

    // The instance's own reason may be that of a later attempt, so this request's last attempt goes first.
    private static final String TROUBLES = """
            select task, bizdate, slot, entry.outcome, entry.refusal,
                   coalesce((select message from attempt where instance_id = instance.id and request_id = {0}
                             order by number desc limit 1), instance.reason, '') as reason,
                   coalesce(instance.outcome = 'SUCCEEDED' and instance.result_after >= {1}, false) as mended
            from (select * from entry
                  where outcome in ('FAILED', 'BLOCKED') or outcome is null and refusal is not null
                  order by bizdate, slot, task limit {2}) entry
            left join task_instance instance using (task, bizdate, slot)
            order by bizdate, slot, task
            """;

    private static final String FAILED_AS_ASKED =
            "select task, bizdate, slot from entry where outcome in ('FAILED', 'BLOCKED') and not replay";

    private static final String UNREACHED = """
            select task, min(bizdate) as first, max(bizdate) as last, count(*)::int as instances,
                   case when count(distinct bizdate) <= max(bizdate) - min(bizdate)
                        then array_agg(distinct bizdate order by bizdate) end as scattered,
                   count(*) filter (where (clock_at is not null or instance.outcome = 'SUCCEEDED')
                                      and result_after < {1})::int as old,
                   count(*) filter (where instance.outcome = 'SUCCEEDED' and result_after >= {1}
                                      and stale_reason is null)::int as run_since
            from entry left join task_instance instance using (task, bizdate, slot)
            where entry.outcome is null
              and not exists (select from attempt where id = running_attempt and request_id = {0} and ending is null)
            group by task order by first, task
            """;

    public Coverage of(RequestView request, int mostTroubles) {
        List<Coverage.Trouble> troubles = fetch(request, TROUBLES, mostTroubles).map(CoverageQueries::trouble);
        List<Coverage.Unreached> unreached = request.progress().waiting() == 0
                ? List.of()
                : fetch(request, UNREACHED, 0)
                        .map(row -> new Coverage.Unreached(
                                row.get("task", String.class),
                                bizdates(row),
                                row.get("instances", Integer.class),
                                row.get("old", Integer.class),
                                row.get("run_since", Integer.class)));
        return new Coverage(byDate(request), troubles, unreached);
    }

    /** Those of the request's failed and blocked instances that it was asked for, and so ran with its values. */
    public Set<InstanceKey> failedAsAsked(RequestView request) {
        return Set.copyOf(fetch(request, FAILED_AS_ASKED, 0).map(InstanceRows::key));
    }

    public SortedMap<LocalDate, Progress> byDate(RequestView request) {
        Map<LocalDate, Integer> running = db.fetch(RUNNING, request.id())
                .intoMap(row -> row.get("bizdate", LocalDate.class), row -> row.get("instances", Integer.class));
        Map<LocalDate, Multiset<String>> outcomes = new HashMap<>();
        fetch(request, BY_DATE, 0)
                .forEach(row -> outcomes.computeIfAbsent(
                                row.get("bizdate", LocalDate.class), date -> HashMultiset.create())
                        .add(
                                Objects.toString(row.get("outcome", String.class), "OPEN"),
                                row.get("instances", Integer.class)));
        SortedMap<LocalDate, Progress> dates = new TreeMap<>();
        outcomes.forEach((date, counts) -> {
            int started = Math.min(running.getOrDefault(date, 0), counts.count("OPEN"));
            dates.put(
                    date,
                    new Progress(
                            counts.count("SUCCEEDED"),
                            counts.count("FAILED"),
                            counts.count("BLOCKED"),
                            counts.count("SKIPPED"),
                            counts.count("KEPT"),
                            started,
                            counts.count("OPEN") - started));
        });
        return dates;
    }

    /**
     * Runs a query over {@code entry}, which has a row for each of the request's instances. Those are in the queue until
     * the request has its final counts. In the query, {0} is the request, {1} the first of its line, and {2} the number.
     */
    Result<Record> fetch(RequestView request, String query, int number) {
        return db.fetch(
                "with entry as not materialized (" + QUEUED
                        + " and (select progress is null from request where id = {0}) union all " + STORED + ") "
                        + query,
                DSL.val(request.id()),
                DSL.val(request.firstId()),
                DSL.val(number));
    }

    /** The dates mostly follow each other, so the query lists them only where they do not. */
    private static List<LocalDate> bizdates(Record row) {
        LocalDate[] scattered = row.get("scattered", LocalDate[].class);
        return scattered != null
                ? List.of(scattered)
                : row.get("first", LocalDate.class)
                        .datesUntil(row.get("last", LocalDate.class).plusDays(1))
                        .toList();
    }

    private static Coverage.Trouble trouble(Record row) {
        Optional<Refusal> refusal =
                Optional.ofNullable(row.get("refusal", String.class)).map(json -> StoredJson.read(json, Refusal.class));
        return new Coverage.Trouble(
                InstanceRows.key(row),
                refusal.isPresent()
                        ? Coverage.Trouble.Kind.REFUSED
                        : Coverage.Trouble.Kind.valueOf(row.get("outcome", String.class)),
                refusal.map(Refusal::inOneLine).orElse(row.get("reason", String.class)),
                row.get("mended", Boolean.class));
    }
}
