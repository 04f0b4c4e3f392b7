package dev.daybreak.scheduler.alert.delivery;

import static dev.daybreak.scheduler.alert.AlertKind.FAILED;
import static dev.daybreak.scheduler.alert.TestAlerts.about;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetupTest;
import dev.daybreak.project.config.ConfigLoader;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.scheduler.alert.TestAlerts;
import dev.daybreak.scheduler.alert.channel.Receiver;
import dev.daybreak.scheduler.alert.outbox.AlertQueries;
import dev.daybreak.scheduler.alert.outbox.Alerter;
import dev.daybreak.scheduler.loop.Loops;
import dev.daybreak.scheduler.state.StateAddress;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.state.TestDatabases;
import dev.daybreak.scheduler.state.TestProcesses;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Delivery through crashes, dead channels and several servers. */
class AlertDeliveryTest {
    private static final Clock CLOCK = Clock.systemUTC();
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private final StateAddress address = TestDatabases.freshAddress();
    private final GreenMail greenMail = new GreenMail(ServerSetupTest.SMTP.dynamicPort());

    @AutoClose
    private final StateDatabase state = StateDatabase.openExternal(address);

    @TempDir
    Path project;

    /** Delivers until it is killed. */
    static final class Server {
        public static void main(String[] args) throws IOException {
            ProjectConfig config = ConfigLoader.load(Path.of(args[0]));
            StateDatabase state = StateDatabase.openExternal(new StateAddress(args[1], args[2], args[3]));
            new AlertDelivery(state, () -> config, CLOCK).start(loops());
            System.in.readAllBytes();
        }
    }

    @AfterEach
    void stopMailServer() {
        greenMail.stop();
    }

    @Test
    @SuppressWarnings("try")
    void everyAlertArrivesAfterTheMailServerWasDownAndTheSenderWasKilled() throws Exception {
        raise(0, 6);
        try (ServerSocket broken = silentServer()) {
            TestAlerts.config(project, TestAlerts.smtp(broken.getLocalPort()));
            Process server = TestProcesses.java(
                    Server.class, project.toString(), address.url(), address.user(), address.password());
            try {
                broken.accept().close();
                await().atMost(PATIENCE).until(() -> queries().countInTrouble() == 6);
                raise(6, 7);
                try (Socket sendUnderWay = broken.accept()) {
                    server.destroyForcibly().waitFor();
                }
            } finally {
                server.destroyForcibly();
            }
        }

        ProjectConfig config = startMailServer();
        try (var delivery = new AlertDelivery(state, () -> config, CLOCK)) {
            delivery.start(loops());
            awaitEmptyOutbox();
        }

        assertThat(greenMail.getReceivedMessages()).hasSize(1);
        assertThat(storiesReceived()).containsExactlyElementsOf(stories(7));
    }

    @Test
    void withTwoServersEachAlertArrivesOnce() {
        ProjectConfig config = startMailServer();
        try (StateDatabase other = StateDatabase.openExternal(address);
                var first = new AlertDelivery(state, () -> config, CLOCK);
                var second = new AlertDelivery(other, () -> config, CLOCK)) {
            first.start(loops());
            second.start(loops());
            for (int round = 0; round < 4; round++) {
                raise(round * 8, round * 8 + 8);
                awaitEmptyOutbox();
            }
        }

        assertThat(storiesReceived()).containsExactlyInAnyOrderElementsOf(stories(32));
    }

    @Test
    @SuppressWarnings("try")
    void aChannelThatHangsDelaysNoOther() throws Exception {
        try (var receiver = new Receiver();
                ServerSocket hanging = silentServer()) {
            ProjectConfig config = TestAlerts.config(
                    project,
                    TestAlerts.smtp(hanging.getLocalPort()) + ", webhooks: [{url: \"" + receiver.url() + "\"}]");
            try (var delivery = new AlertDelivery(state, () -> config, CLOCK)) {
                delivery.start(loops());
                raise(0, 1);
                try (Socket sendUnderWay = hanging.accept();
                        hanging) {
                    raise(1, 2);

                    await().atMost(PATIENCE).until(() -> receiver.calls().size() == 2);
                }
            }
        }
    }

    private static Loops loops() {
        return new Loops(alert -> {}, CLOCK);
    }

    private static ServerSocket silentServer() throws IOException {
        var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        server.setSoTimeout((int) PATIENCE.toMillis());
        return server;
    }

    private ProjectConfig startMailServer() {
        greenMail.start();
        return TestAlerts.config(project, TestAlerts.smtp(greenMail.getSmtp().getPort()));
    }

    private void raise(int from, int to) {
        IntStream.range(from, to)
                .forEach(i ->
                        new Alerter(state, CLOCK).raise(about(FAILED, "t" + i).build()));
    }

    private AlertQueries queries() {
        return new AlertQueries(state.dsl());
    }

    private void awaitEmptyOutbox() {
        await().atMost(PATIENCE)
                .until(() -> queries().undelivered(Long.MAX_VALUE, 1).isEmpty());
    }

    private List<String> storiesReceived() {
        return Arrays.stream(greenMail.getReceivedMessages())
                .flatMap(mail -> TestAlerts.text(mail).lines())
                .filter(line -> line.startsWith("the story of"))
                .toList();
    }

    private static List<String> stories(int count) {
        return IntStream.range(0, count).mapToObj(i -> "the story of t" + i).toList();
    }
}
