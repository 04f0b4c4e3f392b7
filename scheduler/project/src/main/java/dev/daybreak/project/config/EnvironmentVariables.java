package dev.daybreak.project.config;

import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives {@code ${env:NAME}} its value. */
record EnvironmentVariables(Map<String, String> variables) {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{\\s*env:\\s*([^{}\\s]*)\\s*}");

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
        String text = REFERENCE
                .matcher(value.text())
                .replaceAll(match -> Matcher.quoteReplacement(variables.getOrDefault(match.group(1), match.group())));
        return new Located(text, value.path(), value.position());
    }

    Secret secret(Located value) {
        try {
            return Secret.of(expand(value).text());
        } catch (DaybreakException unset) {
            return Secret.unavailable(unset.problem());
        }
    }

    @Override
    public String toString() {
        return "the environment";
    }
}
