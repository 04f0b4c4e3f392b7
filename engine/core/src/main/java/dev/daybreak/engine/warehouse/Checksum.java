package dev.daybreak.engine.warehouse;

import dev.daybreak.engine.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.zip.CRC32;

/**
 * What a file held when it was last read whole. Files never change, so any difference is damage.
 *
 * @param crc CRC-32, which finds every change within four neighbouring bytes and misses one in four billion of the
 *     others. Java computes it about as fast as it can read.
 * @param changed the change time of the file's inode, in nanoseconds. The system moves it on with every write and no
 *     program can set it back, so while it stands, only a fault of the disk can have changed the file.
 */
public record Checksum(long crc, long bytes, long changed, Instant verifiedAt) {
    private static final int BUFFER_BYTES = 64 << 10;

    static Checksum of(Path file, Instant now) throws IOException {
        // The time comes first, so that a write during the reading shows the next time.
        long changed = Disk.changeTime(file);
        CRC32 crc = new CRC32();
        byte[] buffer = new byte[BUFFER_BYTES];
        long bytes = 0;
        try (InputStream in = Files.newInputStream(file)) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                crc.update(buffer, 0, count);
                bytes += count;
            }
        }
        return new Checksum(crc.getValue(), bytes, changed, now);
    }

    boolean hasSameContentAs(Checksum other) {
        return crc == other.crc && bytes == other.bytes;
    }
}
