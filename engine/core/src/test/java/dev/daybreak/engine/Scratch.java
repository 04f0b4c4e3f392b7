package dev.daybreak.engine;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDirFactory;

/**
 * Where tests keep their files, those of {@code @TempDir} too: in memory if the machine has room there. Daybreak syncs
 * each file that it publishes, and a test that cuts no power learns nothing by waiting for that.
 */
public final class Scratch implements TempDirFactory {
    private static final File MEMORY = new File("/dev/shm");
    private static final long ROOM = 6L << 30;

    public static final Path ROOT = MEMORY.canWrite() && MEMORY.getUsableSpace() > ROOM
            ? MEMORY.toPath()
            : Path.of(System.getProperty("java.io.tmpdir"));

    /** A new folder, which the caller deletes. */
    public static Path folder(String name) {
        return Disk.unchecked(
                () -> Files.createTempDirectory(ROOT, "daybreak-" + name).toRealPath());
    }

    @Override
    public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext extension) {
        return folder("test");
    }
}
