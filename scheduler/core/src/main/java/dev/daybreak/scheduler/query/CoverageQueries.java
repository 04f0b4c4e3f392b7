package dev.daybreak.scheduler.query;

import org.jooq.DSLContext;

/** Reads which instances a request covers, and how far it has come with each. */
public record CoverageQueries(DSLContext db) {
    /** The work of the request {0}, in the shape of {@code request_instance}. */
    public static final String QUEUED = """
            select request_id, task, bizdate, slot, work.outcome, only_if_stale, work.refusal,
                   work.outcome is not distinct from 'SUCCEEDED' and exists (
                       select from attempt
                       where instance_id = work.instance_id and request_id = {0} and ending = 'SUCCEEDED') as own
            from work join task_instance on task_instance.id = work.instance_id
            where request_id = {0}
            """;
}
