package dev.daybreak.engine.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryKillsTest {

    @Test
    void onlyAKillThatTheKernelCountedIsBlamedOnMemory(@TempDir Path folder) throws Exception {
        int killed = new ProcessBuilder("sh", "-c", "kill -KILL $$").start().waitFor();
        Path counters = Files.writeString(folder.resolve("vmstat"), "pgfault 99\noom_kill 3\nnuma_hit 7\n");

        assertThat(new MemoryKills(counters, 2).explain(killed)).isTrue();
        assertThat(new MemoryKills(counters, 3).explain(killed)).isFalse();
        assertThat(new MemoryKills(counters, 2).explain(1)).isFalse();
        assertThat(new MemoryKills(folder.resolve("none"), 0).explain(killed)).isFalse();
    }
}
