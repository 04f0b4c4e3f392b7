package dev.daybreak.engine.transfer;

import java.nio.file.Path;
import java.util.Optional;

/**
 * Where LOAD and external tables get their rows.
 *
 * @param preferred another project's folder, whose files are read where it has them, unless this project has its own
 * @param empty whether nothing is read at all, so that every source gives no rows
 */
public record Sources(Optional<Path> preferred, boolean empty) {
    public static final Sources OWN = new Sources(Optional.empty(), false);
    public static final Sources EMPTY = new Sources(Optional.empty(), true);
}
