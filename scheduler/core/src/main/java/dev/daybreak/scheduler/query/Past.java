package dev.daybreak.scheduler.query;

import java.util.Optional;

/**
 * What has already happened to an instance, as far as a baseline's forecast needs to know.
 *
 * @param delivery the run that first gave its children their data; a later rerun does not make a baseline late
 * @param scheduled whether a server has queued or tried it, as opposed to a run or a backfill alone
 */
public record Past(long instanceId, Optional<RunSpan> delivery, boolean scheduled) {}
