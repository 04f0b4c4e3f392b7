package dev.daybreak.scheduler.reader;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WatchTest {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Watch watch = new Watch(() -> false);

    @AfterEach
    void stop() {
        threads.shutdown();
    }

    @Test
    void workPastItsTimeIsStoppedAndSaysWhichLimitToRaise() {
        var work = new CompletableFuture<String>();
        watch.follow(() -> work.cancel(true));

        assertThatThrownBy(() -> watch.over(work::get, threads, Duration.ZERO, "query.timeout"))
                .hasMessageContainingAll("LIMIT_EXCEEDED", "`query.timeout`");
    }

    @Test
    void aQueryWhoseReaderHasLeftDoesNotBeginEvenIfAPlaceIsFree() {
        try (Places.Ticket ticket = new Places().join(false)) {
            assertThatThrownBy(() -> new Watch(() -> true).awaitTurn(ticket, 1))
                    .isInstanceOf(Unanswered.class)
                    .hasMessage("the reader went away");
        }
    }

    @Test
    void aQueryThatWasCancelledWhileItWaitedDoesNotBegin() {
        watch.cancel("the server is stopping");

        assertThatThrownBy(() -> watch.follow(() -> {}))
                .isInstanceOf(Unanswered.class)
                .hasMessage("the server is stopping");
    }
}
