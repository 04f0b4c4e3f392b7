package dev.daybreak.scheduler.alert.channel;

import dev.daybreak.scheduler.alert.Alert;
import java.util.List;

/** One way of reaching people. */
public interface Channel {
    /** Safe to show, and the same after a restart or a change of the channel's secret. */
    String name();

    /** Who gets this alert; empty where the channel has one fixed audience. */
    default List<String> recipients(Alert alert) {
        return List.of();
    }

    /** The most that the receiver accepts. */
    default int messagesPerMinute() {
        return Integer.MAX_VALUE;
    }

    default int messagesPerSecond() {
        return Integer.MAX_VALUE;
    }

    /** Tries once, and gives up on a receiver that does not answer in time. */
    SendResult send(Alert alert, List<String> recipients);
}
