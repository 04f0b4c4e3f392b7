package dev.daybreak.project.config;

import dev.daybreak.engine.transfer.store.Endpoint;
import dev.daybreak.engine.transfer.store.Keys;
import dev.daybreak.engine.transfer.store.Store;
import dev.daybreak.sql.location.ObjectAddress;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One entry under {@code stores}: a bucket, or a folder in one. The endpoint and the region are not confidential. They
 * are held as a {@link Secret} because they too may come from an environment variable that is not set.
 */
public record StoreConfig(
        String name,
        ObjectAddress url,
        Optional<Secret> endpoint,
        Optional<Secret> region,
        Optional<Endpoint.Addressing> addressing,
        Secret key,
        Secret secret,
        Optional<Secret> token) {

    Store store() {
        return new Store(name, url, this::server, this::keys);
    }

    Stream<Secret> secrets() {
        return Stream.concat(Stream.of(key, secret), token.stream());
    }

    Endpoint server() {
        Optional<String> address = filled(endpoint);
        Optional<String> place = filled(region);
        try {
            return Endpoint.of(url, address, place, addressing);
        } catch (DaybreakException e) {
            throw refusal(e.problem().message());
        }
    }

    private Keys keys() {
        return new Keys(
                filled(Optional.of(key)).orElseThrow(() -> refusal("its key is empty")),
                filled(Optional.of(secret)).orElseThrow(() -> refusal("its secret is empty")),
                filled(token));
    }

    /** A value that is pasted, or read from a file, often ends in a line break. */
    private static Optional<String> filled(Optional<Secret> value) {
        return value.map(given -> given.reveal().strip()).filter(text -> !text.isEmpty());
    }

    private DaybreakException refusal(String reason) {
        return new DaybreakException(ErrorCode.INVALID_CONFIG, "the store " + name + ": " + reason);
    }
}
