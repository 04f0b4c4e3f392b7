package dev.daybreak.engine.transfer;

import java.nio.file.Path;
import java.util.Optional;

/**
 * Says where LOAD and external tables get their rows. A normal run uses {@link #OWN}, the project's own files and
 * connections; a trial or a test may read another project's files, or nothing.
 *
 * @param preferred another project's folder. Its files are read instead, unless this project has a file at that
 *     location that the other lacks or has with other bytes
 * @param empty whether nothing is read at all, so that every source gives no rows
 */
public record Sources(Optional<Path> preferred, boolean empty) {
    public static final Sources OWN = new Sources(Optional.empty(), false);
    public static final Sources EMPTY = new Sources(Optional.empty(), true);
}
