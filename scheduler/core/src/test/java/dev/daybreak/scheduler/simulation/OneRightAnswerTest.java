package dev.daybreak.scheduler.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Slow;
import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.scheduler.Site;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code -Ddaybreak.histories=1000} makes the long run, and {@code -Ddaybreak.seed} says where it starts. */
@Slow
class OneRightAnswerTest {
    private static final int HISTORIES = Integer.getInteger("daybreak.histories", 8);
    private static final long FIRST_SEED = Long.getLong("daybreak.seed", 1);

    @TempDir
    Path home;

    @Test
    void whateverHappensEachFreshSuccessHasTheDailyRunsAnswer() throws Exception {
        long attempts = 0;
        long compared = 0;
        for (long seed = FIRST_SEED; seed < FIRST_SEED + HISTORIES; seed++) {
            History history = live(seed, "", "");
            attempts += history.attempts();
            compared += history.compared();
        }
        System.out.printf("%d histories, %d attempts, %d partitions compared%n", HISTORIES, attempts, compared);
        assertThat(compared).isGreaterThan(HISTORIES * 20L);
    }

    /** The seeds are the first at which each rule is missed. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        MAX_PT goes by the date | 1 | --@max_pt=latest        | ""
        later writes stand      | 1 | ""                      | delete from table_write where kind <> 'APPEND'
        holes hold readers up   | 1 | --@allow=MISSING_INPUT  | ""
        appends are taken back  | 1 | ""                      | delete from table_write where kind = 'APPEND'
        """)
    void aWrongAnswerIsFoundWithout(String rule, long firstSeed, String annotation, String amnesia) {
        assertThatThrownBy(() -> {
                    for (long seed = firstSeed; seed < firstSeed + 60; seed++) {
                        live(seed, annotation, amnesia);
                    }
                })
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("expected:")
                .satisfies(e -> System.out.println(
                        "FOUND " + rule + " " + e.getMessage().lines().limit(2).toList()));
    }

    /** @param amnesia a statement that is run on the state before each attempt; empty for none */
    private History live(long seed, String annotations, String amnesia) throws Exception {
        TestClock clock = Site.clockAt("23:00");
        Path directory = home.resolve("history");
        try (var site = new Site(directory, clock)) {
            var history = new History(site, clock, seed, annotations, () -> {
                if (!amnesia.isEmpty()) {
                    site.state.dsl().execute(amnesia);
                }
            });
            history.live();
            return history;
        } finally {
            Disk.delete(directory);
        }
    }
}
