package dev.daybreak.scheduler.decision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.scheduler.decision.WaitRule.InputAction;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StillnessTest {

    private static final Optional<Instant> UNTRUSTED = Optional.empty();

    @ParameterizedTest
    @CsvSource({"-5, 0", "-2, 3", "0, 5", "3600, 5", ", 5"})
    void aFilesOwnTimeCountsIfItIsKnownAndPast(Integer changedAt, int readyAt) {
        var first = Stillness.atFirstSight(Optional.ofNullable(changedAt).map(StillnessTest::at), at(0));

        assertThat(first.isReady()).isEqualTo(readyAt == 0);
        assertThat(first.unchanged(at(readyAt)).isReady()).isTrue();
        assertThat(first.unchanged(at(readyAt).minusMillis(1)).isReady()).isFalse();
    }

    @Test
    void aChangeThatIsSeenOutweighsAnOlderTime() {
        var ready = Stillness.atFirstSight(Optional.of(at(-60)), at(0));

        assertThat(ready.changed(Optional.of(at(-60)), at(30)).isReady()).isFalse();
        assertThat(ready.changed(Optional.of(at(10)), at(30)).isReady()).isTrue();
        assertThat(ready.changed(UNTRUSTED, at(30)).unsettledFor()).isZero();
    }

    @Test
    void aClockThatIsSetBackCostsFiveSeconds() {
        var setBack = Stillness.atFirstSight(UNTRUSTED, at(3600)).unchanged(at(0));

        assertThat(setBack.isReady()).isFalse();
        assertThat(setBack.unchanged(at(5)).isReady()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "599, PT599S, PT0S, WAIT",
        "600, PT600S, PT0S, GIVE_UP",
        "600, PT1S,   PT0S, WAIT",
        "600, PT1H,   PT6H, WAIT",
        "2,   PT7H,   PT6H, WAIT",
        "600, PT6H,   PT6H, GIVE_UP"
    })
    void aWriterGetsTheTimeoutAndAtLeastTenMinutes(
            int changingFor, Duration waited, Duration timeout, InputAction action) {
        var changing = Stillness.atFirstSight(UNTRUSTED, at(0)).changed(UNTRUSTED, at(changingFor));

        assertThat(WaitRule.forUnsettledFile("a.csv", changing, waited, timeout).action())
                .isEqualTo(action);
    }

    private static Instant at(int second) {
        return Instant.parse("2022-10-02T08:00:00Z").plusSeconds(second);
    }
}
