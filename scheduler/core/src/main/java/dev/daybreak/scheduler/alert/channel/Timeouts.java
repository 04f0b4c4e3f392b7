package dev.daybreak.scheduler.alert.channel;

import com.google.common.collect.Comparators;
import java.time.Duration;

/**
 * How long a sender waits at each step. Giving up is harmless until the receiver has the whole message. Giving up after
 * that leads to a retry, and so to a second copy of the alert, which is why {@code smtpVerdict} and {@code webhook} are
 * long.
 *
 * @param connect for the connection to a mail server
 * @param smtpStep for its greeting, and for each answer before it has the mail
 * @param smtpVerdict for its answer to the end of the mail
 * @param webhook for a webhook's whole exchange
 * @param grace for another process to finish sending on the channel, and for this process's own send when it is told to
 *     stop
 */
public record Timeouts(Duration connect, Duration smtpStep, Duration smtpVerdict, Duration webhook, Duration grace) {
    /** The two for SMTP are those of RFC 5321, section 4.5.3.2. */
    public static final Timeouts DEFAULT = new Timeouts(
            Duration.ofSeconds(10),
            Duration.ofMinutes(5),
            Duration.ofMinutes(10),
            Duration.ofMinutes(2),
            Duration.ofSeconds(10));

    private static final Duration COMMAND_STEP = Duration.ofSeconds(30);

    /** Somebody waits for a command, so it gives up sooner where that is harmless. */
    public Timeouts forCommand() {
        return new Timeouts(connect, Comparators.min(smtpStep, COMMAND_STEP), smtpVerdict, webhook, grace);
    }
}
