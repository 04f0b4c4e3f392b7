package dev.daybreak.scheduler.alert.delivery;

import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.channel.Channel;
import dev.daybreak.scheduler.alert.channel.Channels;
import dev.daybreak.scheduler.alert.channel.SendResult;
import dev.daybreak.scheduler.loop.Threads;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Sends an alert on all channels at once, with no database and no second try. */
public final class DirectDelivery {
    private DirectDelivery() {}

    /** Returns each channel's result by its name, mail first. */
    public static Map<String, SendResult> send(Alert alert, ProjectConfig config, Clock clock) {
        Executor threadEach = Threads.oneEach("alerts-direct");
        Map<String, CompletableFuture<SendResult>> sends = new LinkedHashMap<>();
        for (Channel channel : Channels.of(config, clock, Channels.TIMEOUT)) {
            sends.put(
                    channel.name(),
                    CompletableFuture.supplyAsync(() -> channel.send(alert, channel.recipients(alert)), threadEach));
        }
        Map<String, SendResult> results = new LinkedHashMap<>();
        sends.forEach((name, send) -> results.put(name, send.join()));
        return results;
    }
}
