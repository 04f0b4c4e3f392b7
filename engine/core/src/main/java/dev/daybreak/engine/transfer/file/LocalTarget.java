package dev.daybreak.engine.transfer.file;

import static java.util.Objects.requireNonNull;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/**
 * A file on this machine that an UNLOAD writes. It is written under a temporary name and then moved into place, so that
 * readers never see half of it.
 *
 * @param location as the statement has it
 */
record LocalTarget(String location, Path file) implements ExportTarget {
    @Override
    public String name() {
        return file.getFileName().toString();
    }

    @Override
    public String place() {
        return file.toString();
    }

    @Override
    public void check() {
        Path folder = file;
        do {
            folder = requireNonNull(folder.getParent());
        } while (!Files.exists(folder));
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new DaybreakException(
                    ErrorCode.BAD_FILE,
                    "cannot write " + location + ": " + folder + " is no folder that can be written");
        }
    }

    @Override
    public void replace(Content content, Workbench bench) throws IOException {
        Path folder = requireNonNull(file.getParent());
        // Beside the target, since only a move within one file system is atomic; hidden, so that no glob meets it.
        Path partial = folder.resolve(".daybreak-" + UUID.randomUUID() + ".partial");
        try {
            Disk.createFolder(folder);
            content.writeTo(partial);
            Disk.sync(partial);
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            Disk.sync(folder);
        } finally {
            if (Files.exists(partial)) {
                Disk.delete(partial);
            }
        }
    }
}
