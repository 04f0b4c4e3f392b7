package dev.daybreak.scheduler.dispatch;

import static dev.daybreak.scheduler.instance.Claim.Missed.NEEDS_SOLITUDE;
import static dev.daybreak.scheduler.instance.Claim.Missed.NOTHING_DUE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.instance.Claim;
import dev.daybreak.scheduler.instance.Lease;
import dev.daybreak.scheduler.instance.QueuedWork;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class SolitudeTest {
    private static final Instant START = Instant.EPOCH;
    private static final Instant OUT_OF_PATIENCE = START.plus(Solitude.PATIENCE);
    private static final List<Lease> BUSY = List.of(lease(false));

    private final Solitude solitude = new Solitude();

    @Test
    void anAttemptThatRunsAloneKeepsOthersOutForAWhileOnly() {
        assertThat(Solitude.isKept(BUSY, START)).isFalse();
        assertThat(Solitude.isKept(List.of(lease(true)), OUT_OF_PATIENCE.minusSeconds(1)))
                .isTrue();
        assertThat(Solitude.isKept(List.of(lease(true)), OUT_OF_PATIENCE)).isFalse();
    }

    @Test
    void itWaitsForWhatIsRunningForAWhileOnly() {
        solitude.note("schedule", NEEDS_SOLITUDE, START);
        solitude.note("schedule", new Claim.Taken(lease(false)), START.plusSeconds(1));
        solitude.note("request 1", NOTHING_DUE, START.plusSeconds(1));
        solitude.note("schedule", NEEDS_SOLITUDE, START.plusSeconds(2));

        assertThat(solitude.isAwaitedBy("schedule")).isTrue();
        assertThat(solitude.canBegin(List.of(), START)).isTrue();
        assertThat(solitude.canBegin(BUSY, OUT_OF_PATIENCE.minusSeconds(1))).isFalse();
        assertThat(solitude.canBegin(BUSY, OUT_OF_PATIENCE)).isTrue();
    }

    @Test
    void theNextOneWaitsAfresh() {
        for (Claim ending : List.of(new Claim.Taken(lease(true)), NOTHING_DUE)) {
            solitude.note("schedule", NEEDS_SOLITUDE, START);
            solitude.note("schedule", ending, OUT_OF_PATIENCE);

            assertThat(solitude.canBegin(BUSY, OUT_OF_PATIENCE)).isFalse();
        }
    }

    private static Lease lease(boolean alone) {
        return new Lease(1, 1, new QueuedWork(1, 0, 1, Site.key("a", 0), List.of(), false), 0, 0, alone, START);
    }
}
