package dev.daybreak.engine.warehouse;

import dev.daybreak.engine.Background;
import dev.daybreak.engine.Disk;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Syncs files and folders to the disk in the background, several at a time, since a disk takes about as long for
 * several such requests as for one. Nothing durable may refer to the files until {@link #await} has returned. For one
 * thread.
 */
final class Syncs {
    private static final int MOST_AT_ONCE = 8;

    private final Queue<Background<?>> underWay = new ArrayDeque<>();

    /** A file must have all its content by now, and a folder all its new names. */
    void start(Path path) {
        awaitAllBut(MOST_AT_ONCE - 1);
        underWay.add(Background.run(() -> Disk.sync(path)));
    }

    void await() {
        awaitAllBut(0);
    }

    private void awaitAllBut(int latest) {
        while (underWay.size() > latest) {
            underWay.remove().get();
        }
    }
}
