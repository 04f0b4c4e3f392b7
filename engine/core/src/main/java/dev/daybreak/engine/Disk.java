package dev.daybreak.engine;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** File operations whose effect must survive a power cut, and their unchecked forms. */
public final class Disk {
    private static final boolean SYNCS_FOLDERS = !System.getProperty("os.name").startsWith("Windows");

    /** Work on files. */
    public interface Action<T> {
        T run() throws IOException;
    }

    private Disk() {}

    public static <T> T unchecked(Action<T> action) {
        try {
            return action.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Makes a file's content, or a folder's list of names, durable. */
    public static void sync(Path path) {
        boolean folder = Files.isDirectory(path);
        if (folder && !SYNCS_FOLDERS) {
            return;
        }
        try (FileChannel channel =
                FileChannel.open(path, folder ? StandardOpenOption.READ : StandardOpenOption.WRITE)) {
            channel.force(true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Creates a folder and any missing above it, durably. */
    public static void createFolder(Path folder) {
        if (!Files.isDirectory(folder)) {
            Path parent = parent(folder);
            createFolder(parent);
            unchecked(() -> Files.createDirectories(folder));
            sync(parent);
        }
    }

    /** What a folder holds; nothing if there is no such folder. */
    public static List<Path> list(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        } catch (NoSuchFileException | NotDirectoryException gone) {
            return List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Deletes a file, or a folder with all in it, following no link. */
    public static void delete(Path path) {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            list(path).forEach(Disk::delete);
        }
        unchecked(() -> Files.deleteIfExists(path));
    }

    /** In nanoseconds. The system moves a file's change time on with every write, and no program can set it back. */
    public static long changeTime(Path file) throws IOException {
        return ((FileTime) Files.getAttribute(file, "unix:ctime")).to(TimeUnit.NANOSECONDS);
    }

    public static Path parent(Path path) {
        return requireNonNull(path.toAbsolutePath().getParent());
    }
}
