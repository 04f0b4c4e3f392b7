package dev.daybreak.scheduler.dispatch;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.daybreak.engine.transfer.file.FileListing;
import dev.daybreak.scheduler.decision.Stillness;
import dev.daybreak.sql.problem.DaybreakException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Remembers how awaited files looked last time, to tell when their writer has finished. */
final class FileWatch {

    private record Place(Path project, String location) {}

    private record Sighting(FileListing files, Stillness stillness) {}

    /** Forgetting a place, as a restart does, only means that its files are watched afresh. */
    private final Cache<Place, Sighting> sightings =
            CacheBuilder.newBuilder().expireAfterWrite(Duration.ofMinutes(5)).build();

    /**
     * Empty if there is no file at the location.
     *
     * @throws DaybreakException or {@link UncheckedIOException} if the location cannot be searched
     */
    Optional<Stillness> look(Path project, String location, Instant now) {
        var place = new Place(project, location);
        FileListing files = FileListing.of(project, location);
        if (files.isEmpty()) {
            sightings.invalidate(place);
            return Optional.empty();
        }
        Stillness stillness = Optional.ofNullable(sightings.getIfPresent(place))
                .map(last -> files.differsFrom(last.files())
                        ? last.stillness().changed(files.lastChange(), now)
                        : last.stillness().unchanged(now))
                .orElseGet(() -> Stillness.atFirstSight(files.lastChange(), now));
        sightings.put(place, new Sighting(files, stillness));
        return Optional.of(stillness);
    }
}
