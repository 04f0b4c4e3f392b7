package dev.daybreak.scheduler.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.Scheduler;
import dev.daybreak.scheduler.Site;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.node.Pace;
import dev.daybreak.scheduler.state.StateAddress;
import dev.daybreak.scheduler.state.TestProcesses;
import dev.daybreak.scheduler.submission.RequestListener;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/** A scheduler in a JVM of its own, to be killed or frozen. It stops gracefully at a second order, or when its input closes. */
final class SchedulerProcess implements AutoCloseable {
    static final Pace SHORT_LEASE = new Pace(
            Duration.ofMillis(100), Duration.ofSeconds(4), Duration.ofSeconds(1), Duration.ofHours(1), Site.PATIENCE);

    private final Process process;
    private final BufferedReader output;

    private SchedulerProcess(Process process) {
        this.process = process;
        this.output = process.inputReader(StandardCharsets.UTF_8);
    }

    static SchedulerProcess start(Site site) throws IOException {
        StateAddress address = site.address;
        return new SchedulerProcess(TestProcesses.java(
                SchedulerProcess.class,
                site.files.directory().toString(),
                address.url(),
                String.valueOf(address.user()),
                String.valueOf(address.password())));
    }

    /** Takes one line of orders, {@code serve} or {@code FIRST_DAY DAYS}, and prints a line for each success. */
    public static void main(String[] arguments) throws IOException {
        var orders = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var site = new Site(
                Path.of(arguments[0]),
                Site.clockAt("10:00"),
                new StateAddress(arguments[1], arguments[2], arguments[3]));
        Scheduler scheduler = site.scheduler(SHORT_LEASE);
        System.out.println("ready");
        String order = String.valueOf(orders.readLine());
        if (order.equals("serve")) {
            scheduler.serve();
        } else {
            int[] days =
                    Stream.of(order.split(" ", 2)).mapToInt(Integer::parseInt).toArray();
            scheduler.submit(Ledger.backfill(days[0], days[1]), "test", new RequestListener() {
                @Override
                public void ended(InstanceKey instance, InstanceState state, String reason, Duration elapsed) {
                    System.out.println(state);
                }
            });
        }
        orders.readLine();
        scheduler.close();
        site.close();
    }

    long pid() {
        return process.pid();
    }

    void awaitLine(String expected) throws IOException {
        assertThat(output.readLine()).isEqualTo(expected);
    }

    void order(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(StandardCharsets.UTF_8));
        process.getOutputStream().flush();
    }

    /** Returns once its attempts have come to their own ends. */
    void stop() throws IOException, InterruptedException {
        order("stop");
        assertThat(process.waitFor()).isZero();
    }

    void awaitDeath() {
        Site.eventually().until(() -> !process.isAlive());
    }

    void signal(String name) throws IOException, InterruptedException {
        TestProcesses.signal(process, name);
    }

    /** {@code kill -9}. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
