package dev.daybreak.scheduler.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.engine.Costly;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Slow;
import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.scheduler.Site;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code -Ddaybreak.histories=1000} makes the long run, and {@code -Ddaybreak.seed} says where it starts. */
@Slow
class OneRightAnswerTest {
    private static final int HISTORIES = Integer.getInteger("daybreak.histories", 1);
    private static final long FIRST_SEED = Long.getLong("daybreak.seed", 1);

    @TempDir
    Path home;

    @Test
    void whateverHappensEachFreshSuccessHasTheDailyRunsAnswer() throws Exception {
        long attempts = 0;
        long compared = 0;
        List<String> wrong = new ArrayList<>();
        for (long seed = FIRST_SEED; seed < FIRST_SEED + HISTORIES; seed++) {
            try {
                History history = live(seed, "", "");
                attempts += history.attempts();
                compared += history.compared();
            } catch (AssertionError e) {
                // A long run goes on, and shows each failure when it is met.
                System.out.println(e.getMessage());
                wrong.add("seed " + seed);
            }
        }
        assertThat(wrong).isEmpty();
        System.out.printf("%d histories, %d attempts, %d partitions compared%n", HISTORIES, attempts, compared);
        assertThat(compared).isGreaterThan(HISTORIES * 20L);
    }

    @Costly
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        MAX_PT goes by the date | --@max_pt=latest        | ""
        later writes stand      | ""                      | delete from table_write where kind <> 'APPEND'
        holes hold readers up   | --@allow=MISSING_INPUT  | ""
        appends are taken back  | ""                      | delete from table_write where kind = 'APPEND'
        """)
    void aWrongAnswerIsFoundWithout(String rule, String annotation, String amnesia) {
        assertThatThrownBy(() -> {
                    for (long seed = 1; seed <= 20; seed++) {
                        live(seed, annotation, amnesia);
                    }
                })
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("but was:");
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
