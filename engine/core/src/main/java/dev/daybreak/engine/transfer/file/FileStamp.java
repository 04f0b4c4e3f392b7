package dev.daybreak.engine.transfer.file;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * What the file system says of a file. Two stamps differ if the file was written or replaced between them.
 *
 * @param attributes the size and the modification time; on Unix also the device, the inode and the change time
 */
record FileStamp(Path path, Map<String, Object> attributes) {

    /** Empty if the file is gone. */
    static Optional<FileStamp> of(Path file) {
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        try {
            return Optional.of(new FileStamp(
                    file,
                    Files.readAttributes(
                            file, unix ? "unix:size,lastModifiedTime,ctime,dev,ino" : "size,lastModifiedTime")));
        } catch (NoSuchFileException gone) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Unlike the modification time, which a copy may take over from its source, no program can set this one back. */
    Optional<Instant> changeTime() {
        return Optional.ofNullable((FileTime) attributes.get("ctime")).map(FileTime::toInstant);
    }

    /** Equal for files that are known to lie on one file system. */
    Object device() {
        return requireNonNull(attributes.getOrDefault("dev", path));
    }
}
