package dev.daybreak.app.web;

import com.google.common.net.HostAndPort;
import dev.daybreak.app.web.security.Exposure;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.URI;
import java.nio.channels.ServerSocketChannel;

/**
 * The web server's socket. It is bound before anything else starts, so that a port that is in use is reported while
 * there is nothing to undo.
 */
public final class Listener implements AutoCloseable {
    private static final int HIGHEST_PORT = 65_535;

    private final String host;
    private final InetAddress address;
    private final ServerSocketChannel channel;

    private Listener(String host, InetAddress address, ServerSocketChannel channel) {
        this.host = host;
        this.address = address;
        this.channel = channel;
    }

    /** @param port 0 for any free one */
    public static Listener bind(String host, int port) throws IOException {
        if (port < 0 || port > HIGHEST_PORT) {
            throw new DaybreakException(ErrorCode.USAGE, "--port must be from 0 to " + HIGHEST_PORT);
        }
        var address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new DaybreakException(ErrorCode.USAGE, "--host " + host + " is neither an address nor a known name");
        }
        ServerSocketChannel channel = ServerSocketChannel.open();
        try {
            channel.setOption(StandardSocketOptions.SO_REUSEADDR, true).bind(address);
            return new Listener(host, address.getAddress(), channel);
        } catch (IOException e) {
            channel.close();
            throw new RefusedException(
                    "cannot listen on " + HostAndPort.fromParts(host, port) + ": " + e.getMessage()
                            + "; choose another with --port or --host (--port 0 picks a free port)",
                    e);
        }
    }

    /** An address that a browser on this machine can open. */
    public URI url() {
        String reachable = address.isAnyLocalAddress() ? "127.0.0.1" : host;
        return URI.create(
                "http://" + HostAndPort.fromParts(reachable, channel.socket().getLocalPort()));
    }

    Exposure exposure() {
        return new Exposure(host, address.isLoopbackAddress());
    }

    ServerSocketChannel channel() {
        return channel;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
