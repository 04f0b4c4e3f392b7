package dev.daybreak.engine.transfer.database;

import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Suggestions;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A project's connections to other databases, by their names in lower case. A {@link Login} is put together only when a
 * statement uses it, since the environment variable with its password may be set only on the machine that runs that
 * task.
 */
public record Connections(Map<String, Supplier<Login>> logins) {
    public static final Connections NONE = new Connections(Map.of());

    public Connections {
        logins = Map.copyOf(logins);
    }

    Login login(String name) {
        Supplier<Login> login = logins.get(name.toLowerCase(Locale.ROOT));
        if (login == null) {
            throw new DaybreakException(
                    ErrorCode.INVALID_CONFIG,
                    "daybreak.yml has no connection " + name + Suggestions.didYouMean(name, logins.keySet()));
        }
        return login.get();
    }
}
