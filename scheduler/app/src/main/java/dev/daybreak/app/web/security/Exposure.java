package dev.daybreak.app.web.security;

import com.google.common.net.InetAddresses;
import java.net.URI;

/**
 * Where the server listens, from which follow the host names that it answers to. Other names are refused to prevent DNS
 * rebinding, in which a hostile site points its own name at this server.
 *
 * @param host as given to {@code --host}
 */
public record Exposure(String host, boolean loopback) {

    /** A name that somebody else's DNS could point here is refused, unless {@code base_url} or {@code --host} has it. */
    boolean answersTo(String name, URI baseUrl) {
        return isLocal(name)
                || name.equalsIgnoreCase(host)
                || name.equalsIgnoreCase(baseUrl.getHost())
                || (!loopback && InetAddresses.isUriInetAddress(name));
    }

    private static boolean isLocal(String name) {
        return name.equalsIgnoreCase("localhost")
                || (InetAddresses.isUriInetAddress(name)
                        && InetAddresses.forUriString(name).isLoopbackAddress());
    }
}
