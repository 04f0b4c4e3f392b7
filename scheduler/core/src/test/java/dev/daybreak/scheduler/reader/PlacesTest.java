package dev.daybreak.scheduler.reader;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class PlacesTest {
    private final Places places = new Places();

    @Test
    void queriesStartInTheOrderInWhichTheyCame() throws InterruptedException {
        Places.Ticket first = places.join(false);
        Places.Ticket second = places.join(false);
        Places.Ticket third = places.join(false);
        assertThat(first.await(1, Duration.ZERO)).isTrue();
        assertThat(second.await(1, Duration.ZERO)).isFalse();

        first.close();

        assertThat(third.await(1, Duration.ZERO)).isFalse();
        assertThat(second.await(1, Duration.ZERO)).isTrue();
    }

    @Test
    void downloadsLeaveAPlaceToQueries() throws InterruptedException {
        Places.Ticket download = places.join(true);
        Places.Ticket another = places.join(true);
        Places.Ticket query = places.join(false);

        assertThat(download.await(2, Duration.ZERO)).isTrue();
        assertThat(another.await(2, Duration.ZERO)).isFalse();
        assertThat(query.await(2, Duration.ZERO)).isTrue();
        download.close();
        assertThat(another.await(2, Duration.ZERO)).isTrue();
    }
}
