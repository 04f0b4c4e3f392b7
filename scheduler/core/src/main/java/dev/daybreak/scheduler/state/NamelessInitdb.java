package dev.daybreak.scheduler.state;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/**
 * A temporary {@code initdb} for a user id that has no passwd entry, as is usual in containers.
 *
 * <p>A running server needs no name for its user, but {@code initdb} and the single-user server that it starts both
 * stop without one, although {@code --username} leaves them no use for it. No option turns that off, and the usual
 * remedies need a user namespace or a library to preload, which a container seldom has. So copies of the two programs
 * are made to import {@code getpwent} from the C library in place of {@code getpwuid}. Its name is as long, and it
 * returns the same structure, for the machine's first user. The server itself always runs from the original.
 */
final class NamelessInitdb implements AutoCloseable {
    private final Path home;

    /** Beside the original, where programs are known to be allowed to run. */
    NamelessInitdb(Path originalBin) throws IOException {
        Path original = requireNonNull(originalBin.getParent());
        home = Files.createTempDirectory(original.getParent(), "initdb");
        try {
            // The programs find their libraries and data from their own place.
            for (String folder : List.of("lib", "share")) {
                Files.createSymbolicLink(home.resolve(folder), original.resolve(folder));
            }
            Path bin = Files.createDirectory(home.resolve("bin"));
            for (String name : List.of("initdb", "postgres")) {
                String program = Files.readString(originalBin.resolve(name), ISO_8859_1);
                Files.writeString(bin.resolve(name), program.replace("getpwuid\0", "getpwent\0"), ISO_8859_1);
                Files.setPosixFilePermissions(bin.resolve(name), PosixFilePermissions.fromString("rwx------"));
            }
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    static boolean mends(IOException failure) {
        return String.valueOf(failure.getMessage()).contains("could not look up effective user ID");
    }

    Path program() {
        return home.resolve("bin").resolve("initdb");
    }

    @Override
    public void close() throws IOException {
        PathUtils.deleteDirectory(home);
    }
}
