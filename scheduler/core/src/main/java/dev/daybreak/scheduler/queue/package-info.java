/**
 * The life of an instance. This package alone writes {@code task_instance}, {@code attempt}, {@code work} and
 * {@code request}, and the tables that hang on them: {@code work_edge}, {@code held_data}, {@code pending_export},
 * {@code instance_access}, {@code table_write}, {@code delivery}, and those with a row for each task.
 *
 * <p>An <em>instance</em> is one task at one scheduled time. A <em>request</em> is a run, a backfill or the schedule.
 * <em>Work</em> is one request's wish to run one instance, and an <em>attempt</em> is one try at it.
 *
 * <pre>
 *              enqueue, replan            claim               publish
 *   (nothing) ----------------> WAITING ---------> RUNNING ------------> SUCCEEDED
 *             <----------------  |   |  <---------  |   |                  ^   ^
 *              cancel, replan    |   |    retry     |   | hold     approve |   | markSuccess
 *                                |   |              |   +--> BLOCKED ------+   | (also from WAITING)
 *                 replan, resume |   | giveUp, kill | fail, kill, cancel       |
 *                                v   |              v                          |
 *                          SKIPPED   +---------> FAILED -----------------------+
 * </pre>
 *
 * <p>A new request makes an instance that has ended WAITING again. The instance keeps how it last ended, so cancelling
 * that request returns it to what it was. A success also becomes <em>stale</em> when something that it read is
 * published again. An instance with {@code UNLOAD}s stays RUNNING from {@code publish} until {@code delivered}.
 *
 * <p>The steps are the public methods of these classes, which {@link dev.daybreak.scheduler.queue.WorkQueue} hands out:
 *
 * <ul>
 *   <li>{@link dev.daybreak.scheduler.queue.RequestSteps}: enqueue, finish, cancel
 *   <li>{@link dev.daybreak.scheduler.queue.ScheduleSteps}: replan, pause, resume
 *   <li>{@link dev.daybreak.scheduler.queue.InputSteps}: await, arrived, giveUp
 *   <li>{@link dev.daybreak.scheduler.queue.AttemptSteps}: claim, retryOrFail
 *   <li>{@link dev.daybreak.scheduler.queue.Publisher}: publishOrHold, delivered, and the refusal of an attempt
 *   <li>{@link dev.daybreak.scheduler.queue.ManualSteps}: kill, markSuccess, approve
 *   <li>{@link dev.daybreak.scheduler.queue.Takeover}: retries or fails what a dead process has left
 *   <li>{@link dev.daybreak.scheduler.queue.IdentitySteps}: follows renamed tasks
 *   <li>{@link dev.daybreak.scheduler.queue.ClockSteps}: owes again what a clock that was ahead has used up
 *   <li>{@link dev.daybreak.scheduler.queue.HistorySteps}: forgets what is past its retention
 * </ul>
 *
 * <p>A step is one transaction, with its alerts and its entry in the audit trail. Every step that ends an attempt or
 * can change what others wait for takes the queue's lock, so it sees the whole effect of the step before it, in any
 * process. The rest, such as claiming and storing a log, are single statements that need no lock.
 *
 * <p>What an instance waits for, whether it may publish and whether it is tried again are not decided here. The steps
 * gather the facts, ask {@link dev.daybreak.scheduler.decision}, and store the answer.
 */
@NullMarked
package dev.daybreak.scheduler.queue;

import org.jspecify.annotations.NullMarked;
