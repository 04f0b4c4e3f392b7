package dev.daybreak.scheduler.dispatch;

import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.daybreak.engine.transfer.file.ObjectListing;
import dev.daybreak.scheduler.decision.Stillness;
import dev.daybreak.sql.location.ObjectAddress;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells when awaited objects in a bucket have stopped changing, as {@link FileWatch} does for files. A store may take
 * minutes to answer, and the dispatcher must not wait for it. So each look starts a listing in the background if one is
 * due, and reports the last answer that has arrived.
 */
final class ObjectWatch {
    /** After such a pause between two looks, the last answer says nothing of the present. */
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

    private static final Executor OWN_THREADS = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setNameFormat("object-watch-%d")
            .setDaemon(true)
            .build());

    private final Executor askers;
    private final Cache<ObjectAddress, Place> places =
            CacheBuilder.newBuilder().expireAfterAccess(Duration.ofMinutes(5)).build();

    ObjectWatch() {
        this(OWN_THREADS);
    }

    ObjectWatch(Executor askers) {
        this.askers = askers;
    }

    /**
     * Empty if there is no object at the address. Until the store has answered, the objects count as not yet complete.
     *
     * @param listing asks the store
     * @throws DaybreakException if that has failed
     */
    Optional<Stillness> look(ObjectAddress address, Supplier<ObjectListing> listing, Instant now) {
        return places.asMap()
                .compute(address, (unused, known) -> known == null || known.isForgotten(now) ? new Place(now) : known)
                .look(listing, now);
    }

    private final class Place {
        private Instant lookedAt;
        private Instant askedAt;
        private @Nullable CompletableFuture<ObjectListing> question;
        private @Nullable ObjectListing last;
        private @Nullable DaybreakException failure;
        private Stillness stillness;

        Place(Instant now) {
            lookedAt = now;
            askedAt = Instant.MIN;
            stillness = Stillness.atFirstSight(Optional.empty(), now);
        }

        boolean isForgotten(Instant now) {
            return now.isBefore(lookedAt) || now.isAfter(lookedAt.plus(LONGEST_PAUSE));
        }

        Optional<Stillness> look(Supplier<ObjectListing> listing, Instant now) {
            lookedAt = now;
            // Each request costs money, and asking more often would not make the objects ready any sooner.
            if (question == null && !now.isBefore(askedAt.plus(Stillness.ENOUGH))) {
                askedAt = now;
                question = CompletableFuture.supplyAsync(listing, askers);
            }
            if (question != null && question.isDone()) {
                note(question, now);
                question = null;
            }
            if (failure != null) {
                throw failure;
            }
            return last != null && last.objects().isEmpty() ? Optional.empty() : Optional.of(stillness);
        }

        /**
         * Takes in a listing. The store made it at some time between the question and the answer, so a change is dated
         * to the answer, and the lack of one only to the question.
         */
        private void note(CompletableFuture<ObjectListing> answer, Instant now) {
            try {
                ObjectListing found = answer.join();
                if (found.single()) {
                    stillness = Stillness.atFirstSight(Optional.of(Instant.EPOCH), now);
                } else if (found.equals(last)) {
                    stillness = stillness.unchanged(askedAt);
                } else {
                    stillness = last == null || last.objects().isEmpty()
                            ? Stillness.atFirstSight(Optional.empty(), now)
                            : stillness.changed(Optional.empty(), now);
                    askedAt = now;
                }
                last = found;
                failure = null;
            } catch (CompletionException e) {
                last = null;
                failure = e.getCause() instanceof DaybreakException plain
                        ? plain
                        : new DaybreakException(
                                ErrorCode.BAD_FILE, DaybreakException.describe(Throwables.getRootCause(e)), e);
            }
        }
    }
}
