package dev.daybreak.scheduler.decision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.decision.WaitChains.Link;
import dev.daybreak.scheduler.decision.WaitChains.Place;
import dev.daybreak.scheduler.decision.WaitChains.Work;
import dev.daybreak.scheduler.instance.InstanceState;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class WaitChainsTest {
    private static final Instant NOW = Instant.parse("2022-10-02T10:00:00Z");

    @Test
    void aStuckChainOfAnyLengthNamesTheFailureAtItsEnd() {
        List<Link> links = new ArrayList<>();
        links.add(new Link(new Place(0, 0), key(0), InstanceState.FAILED, "it broke", Optional.empty()));
        for (long id = 1; id <= 20_000; id++) {
            links.add(waiting(0, id, new Obstacles(id - 1, null), "", false));
        }

        Map<Long, Wait> waits = WaitChains.explain(links, NOW);

        assertThat(waits).hasSize(20_000);
        assertThat(waits.get(1L))
                .isEqualTo(new Wait("waiting for t0 20221001, which failed: it broke", Optional.of(key(0)), true));
        assertThat(waits.get(20_000L).reason())
                .isEqualTo("waiting for t19999 20221001; root cause: t0 20221001 failed: it broke");
    }

    @Test
    void workThatIsBothStuckAndBehindOthersNamesWhatNeedsAPerson() {
        Map<Long, Wait> waits = WaitChains.explain(
                List.of(
                        new Link(new Place(0, 1), key(1), InstanceState.BLOCKED, "no rows", Optional.empty()),
                        waiting(0, 2, Obstacles.NONE, "scheduled for 11:00", false),
                        waiting(0, 3, new Obstacles(1L, 2L), "", false),
                        waiting(0, 4, new Obstacles(null, 3L), "", false)),
                NOW);

        assertThat(waits.get(3L))
                .isEqualTo(new Wait("waiting for t1 20221001, which is blocked: no rows", Optional.of(key(1)), true));
        assertThat(waits.get(4L))
                .isEqualTo(new Wait(
                        "waiting for t3 20221001; root cause: t2 20221001 is scheduled for 11:00",
                        Optional.of(key(2)),
                        false));
    }

    @Test
    void theRequestThatWillGetTheInstanceSpeaksForIt() {
        Link schedule = waiting(0, 1, Obstacles.NONE, "the schedule", false);
        Link over = waiting(5, 1, Obstacles.NONE, "a request that is over", false);
        Link live = waiting(4, 1, Obstacles.NONE, "a live request", true);

        assertThat(WaitChains.explain(List.of(schedule, over), NOW).get(1L).reason())
                .isEqualTo("the schedule");
        assertThat(WaitChains.explain(List.of(live, schedule, over), NOW)
                        .get(1L)
                        .reason())
                .isEqualTo("a live request");
    }

    private static Link waiting(long request, long id, Obstacles obstacles, String note, boolean owned) {
        var work = new Work(
                new WorkState(true, false, false, obstacles),
                new WaitRule.Circumstances(NOW.plusSeconds(3_600), false, note, List.of()),
                owned,
                Optional.empty());
        return new Link(new Place(request, id), key(id), InstanceState.WAITING, "", Optional.of(work));
    }

    private static InstanceKey key(long id) {
        return InstanceKey.daily("t" + id, LocalDate.of(2022, 10, 1));
    }
}
