package dev.daybreak.scheduler.dispatch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.daybreak.engine.transfer.file.FileListing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileWatchTest {

    private final FileWatch watch = new FileWatch();

    @TempDir
    Path project;

    @Test
    void aSlowWriterIsAwaitedToItsLastRowAndItsLastFile() throws IOException {
        Instant now = Instant.EPOCH;
        for (int row = 1; row <= 12; row++) {
            append(row <= 11 ? "a.csv" : "b.csv");
            assertThat(isReady(now.plusSeconds(1))).isFalse();
            now = now.plusSeconds(5);
            assertThat(isReady(now)).isFalse();
        }
        append("_log.csv");

        assertThat(isReady(now.plusSeconds(1))).isTrue();
    }

    @Test
    void anOldFileIsReadyAtOnceButANewCopyWithAnOldTimeIsNot() throws IOException {
        Path file = append("a.csv");
        Instant written = Files.getLastModifiedTime(file).toInstant();
        assumeTrue(FileListing.of(project, "a.csv").lastChange().isPresent(), "the folder is on a file server");
        Files.setLastModifiedTime(file, FileTime.from(Instant.EPOCH));

        assertThat(isReady(written.plusSeconds(1))).isFalse();
        assertThat(new FileWatch().look(project, "*.csv", written.plusSeconds(600)))
                .hasValueSatisfying(stillness -> assertThat(stillness.isReady()).isTrue());
    }

    private Path append(String name) throws IOException {
        return Files.writeString(project.resolve(name), "1\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    private boolean isReady(Instant now) {
        return watch.look(project, "*.csv", now).orElseThrow().isReady();
    }
}
