package dev.daybreak.project.config;

import com.google.common.collect.ImmutableSetMultimap;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives {@code ${env:NAME}} its value, and notes which variables the secrets use. */
final class EnvironmentVariables {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{\\s*env:\\s*([^{}\\s]*)\\s*}");

    /** These describe the account or the machine. Programs need them, and they are no secret wherever they appear. */
    private static final Pattern ORDINARY = Pattern.compile(
            "HOME|USER|USERNAME|LOGNAME|PATH|PWD|SHELL|HOSTNAME|TMPDIR|TZ|TERM|LANG|LC_\\w+|XDG_\\w+|JAVA_HOME");

    /** What stands before a credential in an address: nothing, a telling option, or the host of a webhook. */
    private static final Pattern BEFORE_CREDENTIAL =
            Pattern.compile("(?is)|.*(pass|pwd|token|secret|key|sig)\\w*=[^&;]*|https?://[^/]+/.*");

    private static final Set<String> KEYS_THAT_GRANT_NOTHING = Set.of("user", "host", "endpoint", "region");

    private final Map<String, String> variables;
    private final Set<String> inSecrets = new HashSet<>();
    private final Set<String> granting = new LinkedHashSet<>();
    private final ImmutableSetMultimap.Builder<Position, String> references = ImmutableSetMultimap.builder();

    EnvironmentVariables(Map<String, String> variables) {
        this.variables = variables;
    }

    Located expand(Located value) {
        String text = REFERENCE.matcher(value.text()).replaceAll(reference -> {
            String found = variables.get(reference.group(1));
            if (found == null) {
                throw value.refusal(
                        ErrorCode.INVALID_CONFIG, "the environment variable " + reference.group(1) + " is not set");
            }
            return Matcher.quoteReplacement(found);
        });
        return new Located(text, value.path(), value.position());
    }

    /** Leaves references to unset variables in place, to fail whatever comes to use the value. */
    Located expandIfSet(Located value) {
        referencesIn(value).forEach(reference -> references.put(value.position(), reference.group(1)));
        String text = REFERENCE
                .matcher(value.text())
                .replaceAll(match -> Matcher.quoteReplacement(variables.getOrDefault(match.group(1), match.group())));
        return new Located(text, value.path(), value.position());
    }

    Secret secret(String key, Located value) {
        return secret(value, reference -> !KEYS_THAT_GRANT_NOTHING.contains(key));
    }

    /** A host's or a database's name is no credential: blanking a word such as {@code shop} would garble every log. */
    Secret address(Located value) {
        String text = value.text();
        return secret(
                value,
                reference -> text.startsWith("@", reference.end())
                        || BEFORE_CREDENTIAL
                                .matcher(text.substring(0, reference.start()))
                                .matches());
    }

    /** Of all that has been read so far. */
    SecretVariables secretVariables() {
        ImmutableSetMultimap<Position, String> all = references.build();
        return new SecretVariables(inSecrets, granting, valuesOf(granting), all, valuesOf(all.values()));
    }

    private List<Secret> valuesOf(Collection<String> names) {
        return names.stream()
                .map(variables::get)
                .filter(Objects::nonNull)
                .map(Secret::of)
                .toList();
    }

    private Secret secret(Located value, Predicate<MatchResult> isCredential) {
        for (MatchResult reference : referencesIn(value)) {
            String name = reference.group(1);
            if (!ORDINARY.matcher(name).matches()) {
                inSecrets.add(name);
                if (isCredential.test(reference)) {
                    granting.add(name);
                }
            }
        }
        try {
            return Secret.of(expand(value).text());
        } catch (DaybreakException unset) {
            return Secret.unavailable(unset.problem());
        }
    }

    private static List<MatchResult> referencesIn(Located value) {
        return REFERENCE.matcher(value.text()).results().toList();
    }
}
