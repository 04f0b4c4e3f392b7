package dev.daybreak.engine.warehouse;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Privacy;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;

/**
 * Iceberg's access to metadata files, confined to one warehouse folder. The files are small, so each is read or
 * written in one call. What was written is durable once {@link #finish} has returned.
 */
@SuppressWarnings("serial") // FileIO is Serializable for distributed engines; this one never leaves the process.
final class FolderFileIO implements FileIO {
    private final WarehouseFolder folder;
    private final Set<String> written = ConcurrentHashMap.newKeySet();

    private final Syncs syncs = new Syncs();

    FolderFileIO(WarehouseFolder folder) {
        this.folder = folder;
    }

    /** The files that were written through this object and not deleted again, relative to the root. */
    Set<String> written() {
        return written;
    }

    /** Waits until the files that were written into a folder, and their names, are durable. */
    void finish(Path parent) {
        syncs.start(parent);
        syncs.await();
    }

    @Override
    public InputFile newInputFile(String location) {
        return new InMemoryInputFile(location, Disk.unchecked(() -> Files.readAllBytes(path(location))));
    }

    @Override
    public OutputFile newOutputFile(String location) {
        return new DurableFile(location);
    }

    @Override
    public void deleteFile(String location) {
        syncs.await();
        Disk.delete(path(location));
        written.remove(WarehouseFolder.relative(location));
    }

    @Override
    public Map<String, String> properties() {
        return Map.of();
    }

    private Path path(String location) {
        return folder.resolve(WarehouseFolder.relative(location));
    }

    private final class DurableFile implements OutputFile {
        private final String location;

        DurableFile(String location) {
            this.location = location;
        }

        @Override
        public PositionOutputStream create() {
            written.add(WarehouseFolder.relative(location));
            return new DurableStream(path(location));
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            return create();
        }

        @Override
        public String location() {
            return location;
        }

        @Override
        public InputFile toInputFile() {
            return newInputFile(location);
        }
    }

    private final class DurableStream extends PositionOutputStream {
        private final ByteArrayOutputStream content = new ByteArrayOutputStream();
        private final Path path;
        private boolean closed;

        DurableStream(Path path) {
            this.path = path;
        }

        @Override
        public long getPos() {
            return content.size();
        }

        @Override
        public void write(int value) {
            content.write(value);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            content.write(bytes, offset, length);
        }

        @Override
        public void close() throws IOException {
            if (!closed) {
                closed = true;
                Files.write(path, content.toByteArray(), StandardOpenOption.CREATE_NEW);
                Privacy.inherit(path);
                syncs.start(path);
            }
        }
    }
}
