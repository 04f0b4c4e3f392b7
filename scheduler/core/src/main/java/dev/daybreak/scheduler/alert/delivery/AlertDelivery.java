package dev.daybreak.scheduler.alert.delivery;

import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.channel.Channel;
import dev.daybreak.scheduler.alert.channel.Channels;
import dev.daybreak.scheduler.alert.channel.SendResult;
import dev.daybreak.scheduler.alert.outbox.Alerter;
import dev.daybreak.scheduler.alert.outbox.Courier;
import dev.daybreak.scheduler.alert.outbox.Outbox;
import dev.daybreak.scheduler.alert.outbox.Router;
import dev.daybreak.scheduler.loop.Loop;
import dev.daybreak.scheduler.loop.Loops;
import dev.daybreak.scheduler.loop.Subscription;
import dev.daybreak.scheduler.loop.Threads;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.state.StateDatabase;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Delivers the outbox. Every alert arrives at least once, and exactly once unless a sender dies between sending and
 * recording it. Each channel has a thread of its own, so one that hangs delays no other.
 */
public final class AlertDelivery implements AutoCloseable {
    private static final Duration POLL = Duration.ofSeconds(5);
    private static final Duration GRACE = Duration.ofSeconds(3);

    /** A sender needs no pace of its own, since every round of routing hurries it. */
    private static final Duration UNHURRIED = Duration.ofHours(1);

    private final StateDatabase state;
    private final Supplier<ProjectConfig> config;
    private final Clock clock;
    private final Duration timeout;
    private final Map<String, Loop> senders = new ConcurrentHashMap<>();
    private volatile List<Channel> channels = List.of();
    private @Nullable Loop routing;
    private @Nullable Subscription subscription;

    /** The configuration is asked for at every round, so an edit to it takes effect without a restart. */
    public AlertDelivery(StateDatabase state, Supplier<ProjectConfig> config, Clock clock) {
        this(state, config, clock, Channels.TIMEOUT);
    }

    AlertDelivery(StateDatabase state, Supplier<ProjectConfig> config, Clock clock, Duration timeout) {
        this.state = state;
        this.config = config;
        this.clock = clock;
        this.timeout = timeout;
    }

    /** Delivers and reminds in the background until closed, beginning with whatever earlier processes left. */
    public synchronized void start(Loops loops) {
        if (routing == null) {
            Loop loop = loops.every(POLL, "routing alerts", () -> route(loops)).start();
            routing = loop;
            subscription = Subscription.open(loops, state, Outbox.NOTIFICATIONS, ignored -> loop.hurry());
            loop.hurry();
        }
    }

    /**
     * Gives everything in the outbox one try and waits for it, as a command does before it exits.
     *
     * @return a line for each channel that still holds alerts because it failed; they stay in the outbox
     */
    public List<String> drain() {
        Router router = router();
        router.releaseOldBatches();
        router.route();
        Instant began = clock.instant();
        router.channels().stream()
                .map(channel -> CompletableFuture.runAsync(courier(channel)::deliver, Threads.oneEach("alerts")))
                .toList()
                .forEach(CompletableFuture::join);
        return StateQueries.of(state, clock).alerts().troubleSince(began.minus(POLL));
    }

    /** As {@link #drain}, but also with what was refused or given up on. */
    public List<String> retryFailed() {
        new Alerter(state, clock).together(Outbox::retryFailed);
        return drain();
    }

    /** Sends at once, past the outbox, for when the database or the disk is what failed. Nothing is retried. */
    public Map<String, SendResult> sendDirect(Alert alert) {
        return DirectDelivery.send(alert, config.get(), clock);
    }

    private void route(Loops loops) {
        Router router = router();
        router.remind();
        router.releaseOldBatches();
        router.abandonRemovedChannels();
        router.route();
        channels = router.channels();
        for (Channel channel : router.channels()) {
            senders.computeIfAbsent(channel.name(), name -> startSender(loops, name))
                    .hurry();
        }
    }

    /** Its first round waits out no retry delay, since a restart often comes with a mended setting. */
    private Loop startSender(Loops loops, String name) {
        var first = new AtomicBoolean(true);
        Runnable round = () -> channels.stream()
                .filter(channel -> channel.name().equals(name))
                .map(this::courier)
                .forEach(first.getAndSet(false) ? Courier::deliver : Courier::deliverIfDue);
        return loops.every(UNHURRIED, "sending alerts by " + name, round).start();
    }

    private Router router() {
        ProjectConfig current = config.get();
        return new Router(state, current, Channels.of(current, clock, timeout), clock);
    }

    private Courier courier(Channel channel) {
        return new Courier(state, channel, clock);
    }

    /** Waits a moment for sends under way, which would otherwise be repeated by the next process. */
    @Override
    public synchronized void close() {
        if (subscription != null) {
            subscription.close();
        }
        if (routing != null) {
            routing.close(GRACE);
        }
        senders.values().forEach(sender -> sender.close(GRACE));
    }
}
