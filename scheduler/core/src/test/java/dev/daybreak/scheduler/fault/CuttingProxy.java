package dev.daybreak.scheduler.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.scheduler.loop.Threads;
import dev.daybreak.scheduler.state.StateAddress;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** Stands between the scheduler and the test's PostgreSQL, and cuts a connection instead of passing on "COMMIT". */
final class CuttingProxy implements AutoCloseable {
    private static final String COMMITTED = "COMMIT\0";

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("proxy"));
    private final AtomicInteger commits = new AtomicInteger();
    private final AtomicInteger cuts = new AtomicInteger();
    private final StateAddress target;
    private final int targetPort;
    private volatile int every = Integer.MAX_VALUE;

    CuttingProxy(StateAddress target) throws IOException {
        this.target = target;
        this.targetPort = URI.create(target.url().substring("jdbc:".length())).getPort();
        threads.execute(this::accept);
    }

    StateAddress address() {
        return new StateAddress(
                target.url().replace(":" + targetPort + "/", ":" + listener.getLocalPort() + "/"),
                target.user(),
                target.password());
    }

    void cutEvery(int commit) {
        every = commit;
    }

    int cuts() {
        return cuts.get();
    }

    private void accept() {
        try {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), targetPort);
                threads.execute(() -> copy(client, server, bytes -> true));
                threads.execute(() -> copy(server, client, this::passes));
            }
        } catch (IOException e) {
            assertThat(listener.isClosed()).as("the proxy failed: %s", e).isTrue();
        }
    }

    private boolean passes(String reply) {
        boolean cut = reply.contains(COMMITTED) && commits.incrementAndGet() % every == 0;
        cuts.addAndGet(cut ? 1 : 0);
        return !cut;
    }

    @SuppressWarnings("EmptyCatch") // Either end closing is how a connection ends.
    private static void copy(Socket from, Socket to, Predicate<String> passes) {
        byte[] buffer = new byte[65_536];
        try (from;
                to) {
            to.setTcpNoDelay(true);
            for (int count = from.getInputStream().read(buffer);
                    count >= 0 && passes.test(new String(buffer, 0, count, StandardCharsets.ISO_8859_1));
                    count = from.getInputStream().read(buffer)) {
                to.getOutputStream().write(buffer, 0, count);
            }
        } catch (IOException closed) {
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}
