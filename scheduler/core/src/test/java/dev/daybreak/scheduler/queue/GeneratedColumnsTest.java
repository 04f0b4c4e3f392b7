package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.WORK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.scheduler.decision.Obstacles;
import dev.daybreak.scheduler.decision.WorkState;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.state.TestDatabases;
import org.junit.jupiter.api.Test;

class GeneratedColumnsTest {

    @Test
    void theTableAgreesWithTheRuleOnWhatIsReadyAndWhatIsStuck() {
        try (StateDatabase state = TestDatabases.fresh()) {
            state.dsl().execute("""
                    insert into task_instance (task, bizdate, slot, scheduled_at)
                    select 't' || bits, current_date, '00:00', now() from generate_series(1, 32) bits;
                    insert into work (request_id, instance_id, ordinal, priority, owners, not_before, awaits_input,
                                      outcome, running, paused, stuck_on, waits_on)
                    select 0, id, id, 0, '{}', now(), false,
                           case when id & 1 > 0 then 'KEPT' end, id & 2 > 0, id & 4 > 0, nullif(id & 8, 0), nullif(id & 16, 0)
                    from task_instance
                    """);

            assertThat(state.dsl().fetch(WORK)).hasSize(32).allSatisfy(row -> {
                var work = new WorkState(
                        row.getOutcome() == null,
                        row.getRunning(),
                        row.getPaused(),
                        new Obstacles(row.getStuckOn(), row.getWaitsOn()));
                assertThat(row.getReady())
                        .as("%s", work)
                        .isEqualTo(work.equals(new WorkState(true, false, false, Obstacles.NONE)));
                assertThat(row.getStuck()).as("%s", work).isEqualTo(work.stuck());
            });
        }
    }
}
