package dev.daybreak.app.web;

import dev.daybreak.engine.Privacy;
import dev.daybreak.project.config.ProjectConfig;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Lets a command find the project's server. The port is an option of {@code serve} and need not be in the
 * configuration, so the server notes its address in a file.
 */
public final class ServerAddress {
    private ServerAddress() {}

    /** The note outlasts the server, which will most likely come back at the same address. */
    public static void remember(ProjectConfig config, URI address) throws IOException {
        Privacy.inherit(Files.writeString(note(config), address.toString()));
    }

    /** The {@code base_url} if that names a host, and otherwise where {@code serve} last listened. */
    public static String of(ProjectConfig config) throws IOException {
        boolean local = "127.0.0.1".equals(config.baseUrl().getHost());
        return local && Files.isReadable(note(config))
                ? Files.readString(note(config))
                : config.baseUrl().toString();
    }

    private static Path note(ProjectConfig config) {
        return config.home().resolve("server-address");
    }
}
