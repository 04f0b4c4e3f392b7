package dev.daybreak.engine.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PinTest {
    /** Holds a pin with a scratch file until it is killed. */
    public static final class Reader {
        public static void main(String[] args) throws IOException {
            try (Pin pin = new Pin(new WarehouseFolder(Path.of(args[0])), 7)) {
                Files.createFile(Files.createDirectory(pin.scratch()).resolve("half-written.parquet"));
                System.out.println("pinned");
                System.in.readAllBytes();
            }
        }

        private Reader() {}
    }

    @Test
    void anotherProcessHoldsItsSnapshotUntilItDies(@TempDir Path root) throws IOException, InterruptedException {
        WarehouseFolder folder = new WarehouseFolder(root);
        Files.createDirectory(folder.staging());
        FileTime anyAge = FileTime.fromMillis(Long.MAX_VALUE);
        Process reader = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Reader.class.getName(),
                        root.toString())
                .start();
        try (BufferedReader output = reader.inputReader(StandardCharsets.UTF_8)) {
            assertThat(output.readLine()).isEqualTo("pinned");
            assertThat(Pin.holders(folder, anyAge))
                    .extracting(Pin.Holder::snapshot)
                    .containsExactly(7L);
        } finally {
            reader.destroyForcibly().waitFor();
        }

        assertThat(Pin.holders(folder, anyAge)).isEmpty();
        assertThat(folder.staging()).isEmptyDirectory();
    }
}
