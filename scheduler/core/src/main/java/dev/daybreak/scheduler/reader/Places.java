package dev.daybreak.scheduler.reader;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Limits how many readers' queries run at once; each running query holds a "place". Queries start in the order in which
 * they came. Downloads can run for minutes, so if there are several places, downloads never take them all, and one is
 * left for the people who are waiting at the page.
 */
final class Places {
    /** One query's wait for a place, and then its stay there. */
    final class Ticket implements AutoCloseable {
        private final boolean download;

        private Ticket(boolean download) {
            this.download = download;
        }

        /** Returns whether it has a place now, having waited at most so long for one. */
        boolean await(int places, Duration patience) throws InterruptedException {
            synchronized (Places.this) {
                if (!isNext(this, places)) {
                    TimeUnit.NANOSECONDS.timedWait(Places.this, patience.toNanos());
                }
                if (!isNext(this, places)) {
                    return false;
                }
                waiting.remove(this);
                running.add(this);
                Places.this.notifyAll();
                return true;
            }
        }

        @Override
        public void close() {
            synchronized (Places.this) {
                waiting.remove(this);
                running.remove(this);
                Places.this.notifyAll();
            }
        }
    }

    private final List<Ticket> waiting = new ArrayList<>();
    private final List<Ticket> running = new ArrayList<>();

    synchronized Ticket join(boolean download) {
        var ticket = new Ticket(download);
        waiting.add(ticket);
        return ticket;
    }

    private boolean isNext(Ticket ticket, int places) {
        boolean roomForDownload =
                running.stream().filter(other -> other.download).count() < Math.max(1, places - 1);
        return running.size() < places
                && waiting.stream()
                        .filter(other -> roomForDownload || !other.download)
                        .findFirst()
                        .equals(Optional.of(ticket));
    }
}
