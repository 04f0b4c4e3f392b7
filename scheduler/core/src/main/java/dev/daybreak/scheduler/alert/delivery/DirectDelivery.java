package dev.daybreak.scheduler.alert.delivery;

import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.channel.Channel;
import dev.daybreak.scheduler.alert.channel.Channels;
import dev.daybreak.scheduler.alert.channel.SendResult;
import dev.daybreak.scheduler.alert.channel.Timeouts;
import dev.daybreak.scheduler.loop.Threads;
import java.time.Clock;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Sends alerts on all channels at once, with no database and no second try. Each channel keeps their order, so that a
 * recovery never overtakes its cause.
 */
public final class DirectDelivery {
    private final Executor threadEach = Threads.oneEach("alerts-direct");
    private final Map<String, CompletableFuture<?>> latest = new HashMap<>();

    DirectDelivery() {}

    /** Waits for every channel, and returns each one's result by its name, mail first. */
    public static Map<String, SendResult> send(Alert alert, ProjectConfig config, Clock clock) {
        Map<String, SendResult> results = new LinkedHashMap<>();
        new DirectDelivery()
                .begin(alert, Channels.of(config, clock, Timeouts.DEFAULT.forCommand()))
                .forEach((name, send) -> results.put(name, send.join()));
        return results;
    }

    /** Returns at once. */
    synchronized Map<String, CompletableFuture<SendResult>> begin(Alert alert, List<Channel> channels) {
        Map<String, CompletableFuture<SendResult>> sends = new LinkedHashMap<>();
        for (Channel channel : channels) {
            CompletableFuture<SendResult> send = latest.getOrDefault(channel.name(), CompletableFuture.allOf())
                    .handleAsync((earlier, failure) -> channel.send(alert, channel.recipients(alert)), threadEach);
            sends.put(channel.name(), send);
        }
        latest.putAll(sends);
        return sends;
    }

    /** Completes once everything that was begun so far has ended. */
    synchronized CompletableFuture<?> ended() {
        return CompletableFuture.allOf(latest.values().toArray(CompletableFuture<?>[]::new));
    }
}
