package dev.daybreak.engine.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZoneFilesTest {
    /** Asks the C library for each zone's offset at each time. */
    private static final String OFFSETS = """
            import os, sys, time
            for zone in sys.argv[2:]:
                os.environ["TZ"] = zone
                time.tzset()
                print([time.localtime(int(second)).tm_gmtoff for second in sys.argv[1].split()])
            """;

    private static final List<Instant> TIMES = Stream.of(
                    "1988-07-01T00:00:00Z", "2022-03-13T06:59:59Z", "2022-03-13T07:00:00Z", "2024-01-01T00:00:00Z")
            .map(Instant::parse)
            .toList();

    private static final List<ZoneId> ZONES = Stream.of(
                    "UTC Z UT +08:00 -03:30 UTC+8 GMT-05:00 +05:45:30 +18:00 Etc/GMT-8 Asia/Shanghai America/New_York"
                            .concat(" US/Eastern Australia/Lord_Howe Europe/Dublin SystemV/EST5EDT")
                            .split(" ", -1))
            .map(ZoneId::of)
            .toList();

    @TempDir
    Path folder;

    @Test
    void theCLibraryAgreesWithJavaOnEveryKindOfZone() throws Exception {
        assertAgreement(Path.of("/usr/share/zoneinfo"));
    }

    @Test
    void itDoesSoOnAMachineWithoutZoneFiles() throws Exception {
        assertAgreement(folder.resolve("none"));
    }

    @Test
    void aNameIsUsedWhereTheMachineKnowsIt() throws Exception {
        Files.createFile(Files.createDirectory(folder.resolve("Etc")).resolve("GMT-8"));
        Files.createFile(Files.createDirectory(folder.resolve("Asia")).resolve("Tokyo"));
        ZoneFiles files = new ZoneFiles(folder, folder.resolve("written"));

        assertThat(files.variableFor(ZoneId.of("UTC+8"))).isEqualTo("Etc/GMT-8");
        assertThat(files.variableFor(ZoneId.of("Asia/Tokyo"))).isEqualTo("Asia/Tokyo");
    }

    private void assertAgreement(Path installed) throws Exception {
        ZoneFiles files = new ZoneFiles(installed, folder.resolve("written"));
        List<String> seconds =
                TIMES.stream().map(time -> "" + time.getEpochSecond()).toList();
        List<String> command = new ArrayList<>(List.of("python3", "-c", OFFSETS, String.join(" ", seconds)));
        ZONES.forEach(zone -> command.add(files.variableFor(zone)));
        ProcessBuilder python = new ProcessBuilder(command).redirectErrorStream(true);
        python.environment().put("TZDIR", installed.toString());

        String printed = new String(python.start().getInputStream().readAllBytes(), UTF_8);

        assertThat(printed.lines())
                .containsExactlyElementsOf(ZONES.stream()
                        .map(zone -> TIMES.stream()
                                .map(time -> zone.getRules().getOffset(time).getTotalSeconds())
                                .toList()
                                .toString())
                        .toList());
    }
}
