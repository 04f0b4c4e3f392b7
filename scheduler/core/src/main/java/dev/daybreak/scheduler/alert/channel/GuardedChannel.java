package dev.daybreak.scheduler.alert.channel;

import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.sql.problem.DaybreakException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/**
 * Wraps a channel to blank out secrets, both in the alert that is sent and in the receiver's answer, which is also cut
 * to one line. An exception becomes a {@link SendResult}, so that one unsendable alert cannot block the later ones.
 */
record GuardedChannel(Channel channel, UnaryOperator<String> redact) implements Channel {
    private static final int MAX_NOTE = 300;

    @Override
    public String name() {
        return channel.name();
    }

    @Override
    public List<String> recipients(Alert alert) {
        return channel.recipients(alert);
    }

    @Override
    public int messagesPerMinute() {
        return channel.messagesPerMinute();
    }

    @Override
    public int messagesPerSecond() {
        return channel.messagesPerSecond();
    }

    @Override
    public SendResult send(Alert alert, List<String> recipients) {
        SendResult result;
        try {
            result = channel.send(alert.withEvidence(redact), recipients);
        } catch (DaybreakException unsetVariable) {
            // Another process, or this one after a restart, may have the variable.
            result = new SendResult.Unavailable(unsetVariable.getMessage());
        } catch (RuntimeException unsendable) {
            // Left pending, this one alert would stand in front of all later ones for ever.
            result = new SendResult.Refused("cannot be sent: " + unsendable);
        }
        return result.withNote(StringUtils.abbreviate(AlertText.oneLine(redact.apply(result.note())), MAX_NOTE));
    }
}
