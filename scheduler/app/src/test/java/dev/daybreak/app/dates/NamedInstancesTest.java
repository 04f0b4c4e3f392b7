package dev.daybreak.app.dates;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code run --only}. */
class NamedInstancesTest {
    @Test
    void runsExactlyThoseInstancesParentsFirst(@TempDir Path directory) {
        Days days = Days.in(directory).dated("src", "10").dated("child", "n + 1 FROM src WHERE ds = '${bizdate}'");

        days.type("run --only child@20221003 src@20221003 src@20221001").succeeded();

        assertThat(days.numbers("src")).isEqualTo("10 10");
        assertThat(days.numbers("child")).isEqualTo("11");
        assertThat(days.type("run --only src@20221001T13:05").exited(2).err())
                .contains("there is no instance src 20221001 13:05");
        assertThat(days.type("run child --only src@20221001").exited(2).err()).contains("give either --only");
        assertThat(days.type("run --only src").exited(2).err()).contains("write one as orders@20221001");
    }
}
