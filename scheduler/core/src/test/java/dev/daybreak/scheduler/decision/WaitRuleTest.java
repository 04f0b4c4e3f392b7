package dev.daybreak.scheduler.decision;

import static dev.daybreak.scheduler.instance.InstanceState.FAILED;
import static dev.daybreak.scheduler.instance.InstanceState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.scheduler.decision.WaitRule.Circumstances;
import dev.daybreak.scheduler.decision.WaitRule.InputAction;
import dev.daybreak.scheduler.decision.WaitRule.InputRuling;
import dev.daybreak.scheduler.instance.InstanceState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WaitRuleTest {
    private static final Instant NOW = Instant.parse("2022-10-02T10:00:00Z");
    private static final WorkState READY = new WorkState(true, false, false, Obstacles.NONE);
    private static final WorkState RUNNING = new WorkState(true, true, false, Obstacles.NONE);
    private static final WorkState PAUSED = new WorkState(true, false, true, Obstacles.NONE);
    private static final WorkState ENDED = new WorkState(false, false, false, Obstacles.NONE);

    @ParameterizedTest(name = "{0}: stuck is {1}")
    @CsvSource({"SUCCEEDED, false", "SKIPPED, false", "FAILED, true", "BLOCKED, true", "WAITING, true"})
    void aParentOutsideTheRequestIsJudgedByHowItLastEnded(InstanceState last, boolean stuck) {
        assertThat(obstacles(new Predecessor(7, true, Optional.of(last), Optional.empty())))
                .isEqualTo(new Obstacles(stuck ? 7L : null, null));
    }

    @Test
    void aParentThatNoLongerExistsHoldsNothingUp() {
        assertThat(obstacles(new Predecessor(7, true, Optional.empty(), Optional.empty())))
                .isEqualTo(Obstacles.NONE);
    }

    @Test
    void aParentThatIsAboutToRunAgainIsAwaitedWhateverItDidBefore() {
        assertThat(obstacles(queued(7, true, FAILED, READY))).isEqualTo(new Obstacles(null, 7L));
        assertThat(obstacles(queued(7, true, SUCCEEDED, RUNNING))).isEqualTo(new Obstacles(null, 7L));
        assertThat(obstacles(queued(7, true, SUCCEEDED, PAUSED))).isEqualTo(new Obstacles(7L, null));
    }

    @Test
    void whatOnlyGoesFirstIsOutOfTheWayOnceItHasFailedOrIsStuck() {
        assertThat(obstacles(queued(7, false, FAILED, ENDED))).isEqualTo(Obstacles.NONE);
        assertThat(obstacles(queued(7, false, FAILED, PAUSED))).isEqualTo(Obstacles.NONE);
        assertThat(obstacles(queued(7, true, FAILED, ENDED))).isEqualTo(new Obstacles(7L, null));
    }

    @Test
    void orderHoldsThroughWorkThatHasEndedOrIsStuck() {
        assertThat(obstacles(queued(7, false, SUCCEEDED, ENDED.behind(new Obstacles(null, 3L)))))
                .isEqualTo(new Obstacles(null, 7L));
        assertThat(obstacles(queued(7, true, SUCCEEDED, READY.behind(new Obstacles(2L, 3L)))))
                .isEqualTo(new Obstacles(7L, 7L));
    }

    @Test
    void ofSeveralItWatchesTheOldestThatIsStuckAndTheLastThatIsBusy() {
        assertThat(obstacles(
                        queued(4, true, FAILED, ENDED),
                        queued(8, true, FAILED, READY),
                        queued(3, true, FAILED, ENDED),
                        queued(6, true, FAILED, RUNNING)))
                .isEqualTo(new Obstacles(3L, 8L));
    }

    /** The queue looks again only at work that is upset, so passing over the rest must never hide a change. */
    @Test
    void aChangeThatUpsetsNobodyLeavesWhatIsWatchedTrue() {
        var random = new Random(1);
        int passedOver = 0;
        for (int trial = 0; trial < 5_000; trial++) {
            List<Predecessor> predecessors = new ArrayList<>();
            for (int id = 0; id < 4; id++) {
                predecessors.add(any(1_000 + id, random));
            }
            Obstacles watched = WaitRule.obstacles(predecessors);
            int which = random.nextInt(4);
            Predecessor changed = any(1_000 + which, random);
            predecessors.set(which, changed);
            if (!WaitRule.upsets(changed, watched)) {
                passedOver++;
                Obstacles now = WaitRule.obstacles(predecessors);
                assertThat(now.stuckOn() == null).as("%s", predecessors).isEqualTo(watched.stuckOn() == null);
                assertThat(now.waitsOn() == null).as("%s", predecessors).isEqualTo(watched.waitsOn() == null);
            }
        }
        assertThat(passedOver).isBetween(1_000, 4_000);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "      | PT9H  | PT1H | START   | ''",
                "a.csv | PT59M | PT1H | WAIT    | waiting for a.csv",
                "a.csv | PT1H  | PT1H | GIVE_UP | gave up waiting for a.csv after 1 h",
                "a.csv | PT0S  | PT0S | GIVE_UP | a.csv is not there, and wait_timeout is 0"
            })
    void anInputIsAwaitedUntilItsTimeout(
            String missing, Duration waited, Duration timeout, InputAction action, String reason) {
        assertThat(WaitRule.forInput(Optional.ofNullable(missing), waited, timeout))
                .isEqualTo(new InputRuling(action, reason));
    }

    @Test
    void withNothingInItsWayItNamesTheFirstGateThatIsShut() {
        Optional<String> free = Optional.empty();
        Optional<String> full = Optional.of("the disk is full");
        var early = new Circumstances(NOW.plusSeconds(1), false, "scheduled for 10:01", List.of());

        assertThat(WaitRule.ownReason(PAUSED, early, NOW)).isEqualTo("paused");
        assertThat(WaitRule.ownReason(READY, early, NOW)).isEqualTo("scheduled for 10:01");
        assertThat(WaitRule.ownReason(READY, new Circumstances(NOW, true, "waiting for a.csv", List.of()), NOW))
                .isEqualTo("waiting for a.csv");
        assertThat(whenDue(List.of())).startsWith("ready, but no scheduler is running");
        assertThat(whenDue(List.of(full))).isEqualTo("held back: the disk is full");
        assertThat(whenDue(List.of(full, free))).isEqualTo("waiting for a free slot");
    }

    private static String whenDue(List<Optional<String>> hindrances) {
        return WaitRule.ownReason(READY, new Circumstances(NOW, false, "scheduled for 10:00", hindrances), NOW);
    }

    private static Obstacles obstacles(Predecessor... predecessors) {
        return WaitRule.obstacles(List.of(predecessors));
    }

    private static Predecessor queued(int id, boolean needed, InstanceState last, WorkState state) {
        return new Predecessor(id, needed, Optional.of(last), Optional.of(new Predecessor.Queued(id, state)));
    }

    private static Predecessor any(int id, Random random) {
        WorkState state = List.of(READY, RUNNING, PAUSED, ENDED, ENDED, ENDED)
                .get(random.nextInt(6))
                .behind(new Obstacles(random.nextInt(4) == 0 ? 1L : null, random.nextInt(4) == 0 ? 2L : null));
        return queued(id, random.nextBoolean(), random.nextBoolean() ? FAILED : SUCCEEDED, state);
    }
}
