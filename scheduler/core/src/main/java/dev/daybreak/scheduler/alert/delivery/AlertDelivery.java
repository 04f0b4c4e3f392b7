package dev.daybreak.scheduler.alert.delivery;

import com.google.common.collect.Comparators;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.channel.Channel;
import dev.daybreak.scheduler.alert.channel.Channels;
import dev.daybreak.scheduler.alert.channel.Timeouts;
import dev.daybreak.scheduler.alert.outbox.Alerter;
import dev.daybreak.scheduler.alert.outbox.Chaser;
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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Delivers the outbox. Every alert arrives at least once, and exactly once unless a sender dies between sending and
 * recording it. Each channel has a thread of its own, so one that hangs delays no other.
 */
public final class AlertDelivery implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AlertDelivery.class);
    private static final Duration POLL = Duration.ofSeconds(5);

    /** A sender needs no pace of its own, since every round of routing hurries it. */
    private static final Duration UNHURRIED = Duration.ofHours(1);

    private final StateDatabase state;
    private final Supplier<ProjectConfig> config;
    private final Clock clock;
    private final Timeouts timeouts;
    private final DirectDelivery direct = new DirectDelivery();
    private final CompletableFuture<Boolean> impatient = new CompletableFuture<>();
    private final Map<String, Loop> senders = new ConcurrentHashMap<>();
    private volatile List<Channel> channels = List.of();
    private volatile boolean closing;
    private volatile @Nullable Loop routing;
    private @Nullable Subscription subscription;

    /** The configuration is asked for at every round, so an edit to it takes effect without a restart. */
    public AlertDelivery(StateDatabase state, Supplier<ProjectConfig> config, Clock clock) {
        this(state, config, clock, Timeouts.DEFAULT);
    }

    AlertDelivery(StateDatabase state, Supplier<ProjectConfig> config, Clock clock, Timeouts timeouts) {
        this.state = state;
        this.config = config;
        this.clock = clock;
        this.timeouts = timeouts;
    }

    /** Delivers, reminds and escalates in the background until closed, beginning with whatever earlier processes left. */
    public synchronized void start(Loops loops) {
        if (routing == null) {
            Loop loop = loops.every(POLL, "routing alerts", () -> route(loops)).start();
            routing = loop;
            subscription = Subscription.open(loops, state, Outbox.NOTIFICATIONS, ignored -> loop.hurry());
            loop.hurry();
        }
    }

    /**
     * Gives everything in the outbox one try and waits for it, as a command does before it exits. It waits out a slow
     * receiver, since the next command would otherwise send the same message again.
     *
     * @return a line for each channel that still holds alerts; they stay in the outbox
     */
    public List<String> drain() {
        Router router = router();
        router.releaseOldBatches();
        router.route();
        Instant began = clock.instant();
        Map<String, CompletableFuture<Boolean>> rounds = new LinkedHashMap<>();
        for (Channel channel : router.channels()) {
            rounds.put(
                    channel.name(),
                    CompletableFuture.supplyAsync(courier(channel)::deliver, Threads.oneEach("alerts")));
        }
        CompletableFuture<?> all = CompletableFuture.allOf(
                direct.ended(), CompletableFuture.allOf(rounds.values().toArray(CompletableFuture<?>[]::new)));
        if (!endsWithin(all, timeouts.grace()) && !impatient.isDone()) {
            LOG.info("Waiting for a slow receiver of alerts; Ctrl-C leaves them for the next command");
            CompletableFuture.anyOf(all, impatient).join();
        }
        List<String> trouble =
                new ArrayList<>(StateQueries.of(state, clock).alerts().troubleSince(began.minus(POLL)));
        rounds.forEach((channel, round) -> {
            if (!round.isDone()) {
                trouble.add("alerts by " + channel + " are not confirmed, and stay in the outbox");
            } else if (!round.join()) {
                trouble.add("alerts by " + channel + " are left to another process, which is still sending");
            }
        });
        return trouble;
    }

    /** From now on {@link #drain} gives the receivers only a moment. For Ctrl-C, so any thread may call it. */
    public void stopWaiting() {
        impatient.complete(true);
    }

    /** As {@link #drain}, but also with what was refused or given up on. */
    public List<String> retryFailed() {
        new Alerter(state, clock).together(Outbox::retryFailed);
        return drain();
    }

    /**
     * Sends past the outbox, for when the database or the disk is what failed. Nothing is retried. It returns at once,
     * since its callers are loops that a slow receiver must not hold up.
     */
    public void sendDirect(Alert alert) {
        direct.begin(alert, channelsOf(config.get()));
    }

    /** Raises the reminders, escalations and other sequels that are due. Only a server does. */
    void chase() {
        Set<String> paused = StateQueries.of(state, clock).schedule().pausedTasks();
        new Chaser(state, config.get().alerts(), paused, clock).chase();
    }

    private void route(Loops loops) {
        Router router = router();
        chase();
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
        return new Router(state, current, channelsOf(current), clock);
    }

    private List<Channel> channelsOf(ProjectConfig current) {
        return Channels.of(current, clock, routing == null ? timeouts.forCommand() : timeouts);
    }

    private Courier courier(Channel channel) {
        return new Courier(state, channel, clock, timeouts.grace(), () -> closing);
    }

    /** Sends under way get one grace period together. The next process repeats those of the outbox that need longer. */
    @Override
    public synchronized void close() {
        closing = true;
        long deadline = System.nanoTime() + timeouts.grace().toNanos();
        if (subscription != null) {
            subscription.close();
        }
        if (routing != null) {
            routing.close(leftUntil(deadline));
        }
        senders.values().forEach(sender -> sender.close(leftUntil(deadline)));
        endsWithin(direct.ended(), leftUntil(deadline));
    }

    /** Never zero, which a thread's {@code join} takes for no limit. */
    private static Duration leftUntil(long deadline) {
        return Comparators.max(Duration.ofNanos(deadline - System.nanoTime()), Duration.ofMillis(1));
    }

    private static boolean endsWithin(CompletableFuture<?> work, Duration limit) {
        return work.handle((result, failure) -> true)
                .completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }
}
