package dev.daybreak.engine.process;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Prepares the environment that a process for users' code inherits from Daybreak. It takes out the secrets that the
 * task has not asked for, and sets {@code TZ} to the given time zone.
 *
 * @param withheld the variables that hold secrets which the task has not asked for
 */
public record Inheritance(Path projectFolder, Set<String> withheld, ZoneId zone) {

    public Inheritance {
        withheld = Set.copyOf(withheld);
    }

    public Inheritance in(ZoneId other) {
        return new Inheritance(projectFolder, withheld, other);
    }

    public void applyTo(Map<String, String> environment) {
        withheld.forEach(environment::remove);
        String named = environment.getOrDefault("TZDIR", "");
        Path installed = Path.of(named.isEmpty() ? "/usr/share/zoneinfo" : named);
        Path written = projectFolder.toAbsolutePath().resolve(".daybreak/zoneinfo");
        environment.put("TZ", new ZoneFiles(installed, written).variableFor(zone));
    }

    /** The withheld variables that are set, and so may be missed. */
    public List<String> missing() {
        return withheld.stream().filter(System.getenv()::containsKey).sorted().toList();
    }

    /** Tells the author of a failed script why it did not find some variables. */
    public static String advice(List<String> missing) {
        return "left out of the environment as secrets of daybreak.yml: " + String.join(", ", missing)
                + "; a task gets one by the annotation @env=" + missing.get(0);
    }
}
