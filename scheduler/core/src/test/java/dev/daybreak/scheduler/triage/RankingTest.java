package dev.daybreak.scheduler.triage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.baseline.Deadline;
import dev.daybreak.scheduler.overview.Trouble;
import dev.daybreak.scheduler.overview.Waiter;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RankingTest {
    private static final LocalDate TODAY = LocalDate.of(2022, 10, 9);

    private final List<Trouble> troubles = new ArrayList<>();
    private final List<Waiter> waiters = new ArrayList<>();
    private final List<Deadline> deadlines = new ArrayList<>();

    @Test
    void theSoonestBaselineLeadsThenWhatHoldsUpMostThenTheLargest() {
        fails(1, "alone", TODAY);
        fails(2, "many", TODAY);
        fails(3, "many", TODAY);
        fails(4, "wide", TODAY);
        LongStream.range(100, 150).forEach(id -> waits(id, TODAY, 4L));
        fails(5, "noon", TODAY);
        waits(20, TODAY, 5L);
        waits(21, TODAY, 20L);
        due("late", "12:00", 9, 21L);
        fails(6, "morning", TODAY);
        due("early", "07:00", 1, 6L);

        assertThat(ranked())
                .extracting(RankingTest::reason)
                .containsExactly("morning", "noon", "wide", "many", "alone");
    }

    @Test
    void ofBaselinesThatAreDueTogetherTheHigherPriorityLeads() {
        fails(1, "minor", TODAY);
        waits(10, TODAY, 1L);
        due("minor", "07:00", 1, 10L);
        fails(2, "major", TODAY);
        due("major", "07:00", 5, 2L);

        assertThat(ranked()).extracting(RankingTest::reason).containsExactly("major", "minor");
    }

    @Test
    void aWaiterCountsOnceForAGroupAndForEachCauseThatHoldsIt() {
        fails(1, "group", TODAY);
        fails(2, "group", TODAY);
        fails(3, "other", TODAY);
        waits(12, TODAY, 10L, 11L, 3L);
        waits(10, TODAY, 1L, 2L);
        waits(11, TODAY, 2L);
        due("b", "09:00", 1, 12L);
        due("a", "07:00", 1, 11L);

        List<Cause> ranked = ranked();

        assertThat(ranked).extracting(Cause::holdsUp).containsExactly(3, 1);
        assertThat(ranked.get(0).endangers()).extracting(Deadline::baseline).containsExactly("a", "b");
        assertThat(ranked.get(1).endangers()).extracting(Deadline::baseline).containsExactly("b");
    }

    @Test
    void aMemberThatWaitsBehindAnotherIsNotAlsoHeldUp() {
        troubles.add(new Trouble.Paused(1, InstanceKey.daily("parent", TODAY)));
        troubles.add(new Trouble.Paused(2, InstanceKey.daily("child", TODAY)));
        waits(2, TODAY, 1L);
        waits(3, TODAY, 2L);

        assertThat(ranked()).extracting(Cause::holdsUp).containsExactly(1);
    }

    @Test
    void anOldBackfillDoesNotBuryTheShownDayButAnOldFailureThatHoldsItUpCounts() {
        LocalDate old = TODAY.minusYears(1);
        fails(1, "backfill", old);
        LongStream.range(100, 200).forEach(id -> waits(id, old, 1L));
        fails(2, "today", TODAY);
        fails(3, "carried", old);
        waits(10, TODAY, 3L);

        assertThat(ranked()).extracting(RankingTest::reason).containsExactly("carried", "today", "backfill");
    }

    @Test
    void theOneThatMattersLeadsFromBehindHundreds() {
        LongStream.range(0, 500).forEach(id -> fails(id, "fault_" + id, TODAY));
        waits(1000, TODAY, 499L);

        assertThat(ranked())
                .hasSize(500)
                .first()
                .extracting(RankingTest::reason)
                .isEqualTo("fault_499");
    }

    private void fails(long id, String reason, LocalDate bizdate) {
        troubles.add(new Trouble.Failed(id, InstanceKey.daily("task " + id, bizdate), reason, Optional.empty()));
    }

    private void waits(long id, LocalDate bizdate, Long... awaited) {
        waiters.add(new Waiter(id, bizdate, List.of(awaited)));
    }

    private void due(String baseline, String time, int priority, long owed) {
        deadlines.add(new Deadline(baseline, Instant.parse("2022-10-10T" + time + ":00Z"), priority, Set.of(owed)));
    }

    private List<Cause> ranked() {
        return Ranking.of(troubles, waiters, deadlines, TODAY);
    }

    private static String reason(Cause cause) {
        return cause.members().get(0).reason();
    }
}
