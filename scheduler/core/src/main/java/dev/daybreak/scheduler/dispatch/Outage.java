package dev.daybreak.scheduler.dispatch;

import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.state.StateUnavailableException;
import dev.daybreak.sql.problem.DaybreakException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tracks a period in which the dispatcher's rounds keep failing, as when the database is down. It raises one alert if
 * that lasts, and another when it is over. They are sent directly, since the outbox lies in the database.
 */
final class Outage {
    private static final Logger LOG = LoggerFactory.getLogger(Outage.class);

    /** A database that is only restarting is back within this time, and needs no alert. */
    private static final Duration WORTH_AN_ALERT = Duration.ofSeconds(30);

    private final Consumer<Alert> directAlerts;
    private final String node;
    private @Nullable Instant since;
    private boolean alerted;

    Outage(Consumer<Alert> directAlerts, String node) {
        this.directAlerts = directAlerts;
        this.node = node;
    }

    /** Notes a failed round, and returns how long the outage has lasted. */
    Duration goesOn(Throwable cause, Instant now) {
        String what = StateUnavailableException.isCauseOf(cause)
                ? "the state database cannot be reached"
                : DaybreakException.describe(cause);
        if (since == null) {
            since = now;
            LOG.warn("Nothing can be started: {}", what);
        }
        LOG.debug("The dispatcher failed", cause);
        Duration lasted = Duration.between(since, now);
        if (!alerted && lasted.compareTo(WORTH_AN_ALERT) >= 0) {
            alerted = true;
            directAlerts.accept(Alert.of(AlertKind.PLATFORM, "outage " + node + " " + since, "nothing can be started")
                    .summary("For " + Wording.duration(lasted) + ", " + what + ".")
                    .fact("Process", node)
                    .build());
        }
        return lasted;
    }

    void isOver(Instant now) {
        if (since == null) {
            return;
        }
        String lasted = Wording.duration(Duration.between(since, now));
        LOG.info("Working again after {}", lasted);
        if (alerted) {
            directAlerts.accept(
                    Alert.of(AlertKind.RECOVERED, "outage " + node + " " + since + " over", "tasks start again")
                            .summary("The scheduler could start nothing for " + lasted + ".")
                            .fact("Process", node)
                            .build());
        }
        since = null;
        alerted = false;
    }
}
