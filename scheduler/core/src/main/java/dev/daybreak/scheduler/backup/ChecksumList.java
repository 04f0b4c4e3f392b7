package dev.daybreak.scheduler.backup;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Privacy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The checksum of every file in a backup, a line for each: CRC-32 in hexadecimal, a space, and the path. */
record ChecksumList(Path backup) {
    private static final String FILE = "checksums.txt";

    /** Lists all that the folder holds so far. */
    void write() throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.walk(backup)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                lines.add(checksumOf(file) + " " + backup.relativize(file));
            }
        }
        Path list = Files.write(backup.resolve(FILE), lines);
        Privacy.inherit(list);
        Disk.sync(list);
    }

    /** What is wrong with the backup, a phrase for each file. */
    List<String> flaws() throws IOException {
        List<String> flaws = new ArrayList<>();
        for (String line : Files.readAllLines(backup.resolve(FILE))) {
            String path = line.substring(line.indexOf(' ') + 1);
            if (!Files.isRegularFile(backup.resolve(path))) {
                flaws.add("it lacks " + path);
            } else if (!line.equals(checksumOf(backup.resolve(path)) + " " + path)) {
                flaws.add(path + " has changed since it was saved");
            }
        }
        return flaws;
    }

    private static String checksumOf(Path file) throws IOException {
        return "%08x".formatted(FileUtils.checksumCRC32(file.toFile()));
    }
}
