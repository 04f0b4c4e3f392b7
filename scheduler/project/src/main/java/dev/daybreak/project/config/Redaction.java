package dev.daybreak.project.config;

import dev.daybreak.sql.location.AddressKeys;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Blanks a project's passwords, keys and webhook addresses out of text that scripts, drivers or servers wrote. */
public record Redaction(List<Secret> secrets) implements UnaryOperator<String> {
    /** A shorter value, such as {@code prod}, guards nothing, and would be blanked out of names that only contain it. */
    private static final int SHORTEST_PARAMETER = 6;

    public static Redaction of(ProjectConfig config) {
        Stream<Optional<Secret>> databases = Stream.concat(
                        config.state().stream(), config.connections().values().stream())
                .flatMap(database -> Stream.of(Optional.of(database.url()), database.password()));
        Stream<Optional<Secret>> webhooks = config.alerts().webhooks().stream()
                .flatMap(webhook -> Stream.of(Optional.of(webhook.url()), webhook.secret()));
        Stream<Optional<Secret>> others =
                Stream.of(config.sparkRemote(), config.alerts().smtp().flatMap(AlertConfig.Smtp::password));
        Stream<Optional<Secret>> stores =
                config.stores().stream().flatMap(StoreConfig::secrets).map(Optional::of);
        // These come last, since an address is recognised only while the password in it is still there.
        Stream<Optional<Secret>> parts =
                config.secretVariables().credentials().stream().map(Optional::of);
        Stream<Optional<Secret>> keys = config.alerts().webhooks().stream()
                .flatMap(webhook -> webhook.url().keysInAddress())
                .map(Optional::of);
        return new Redaction(Stream.of(databases, webhooks, others, stores, parts, keys)
                .flatMap(group -> group.flatMap(Optional::stream))
                .toList());
    }

    /** For SQL that readers see with its variables bound. It also blanks what a parameter takes from the environment. */
    public static Redaction ofBoundSql(ProjectConfig config) {
        Stream<Secret> parameters = config.secretVariables().referenced().stream()
                .filter(value -> value.reveal().length() >= SHORTEST_PARAMETER);
        return new Redaction(
                Stream.concat(of(config).secrets.stream(), parameters).toList());
    }

    /** Whether a text holds one of the secrets in any letter case, since SQL's names are turned to lower case. */
    public boolean findsAnyIn(String text) {
        String folded = text.toLowerCase(Locale.ROOT);
        return secrets.stream()
                .filter(Secret::isAvailable)
                .map(secret -> secret.reveal().toLowerCase(Locale.ROOT))
                .anyMatch(value -> !value.isEmpty() && folded.contains(value));
    }

    @Override
    public String apply(String text) {
        String redacted = text;
        for (Secret secret : secrets) {
            redacted = secret.redactFrom(redacted);
        }
        return AddressKeys.blankedIn(redacted);
    }
}
