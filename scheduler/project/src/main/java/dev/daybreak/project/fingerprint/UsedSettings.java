package dev.daybreak.project.fingerprint;

import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.setting.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Picks the settings that bear on what some SQL computes. Those that tune speed or only refuse a statement do not. */
final class UsedSettings {
    private static final Set<String> CLOCK_NAMES = Set.of("current_date", "current_timestamp", "current_timestamp_ntz");
    private static final Set<String> CLOCK_CALLS = Set.of("getdate", "now", "current_micros", "get_idcard_age");
    private static final List<String> ZONE_TELLTALES = List.of("unix", "timestamp", "timezone", "millis");

    private UsedSettings() {}

    /**
     * Returns what each setting adds to the fingerprint, by the setting's name. That is empty for a usual value.
     *
     * @param words those of the script, and then of the views that it reads
     */
    static Map<String, String> of(ProjectConfig config, Task task, Overrides overrides, List<String> words) {
        Settings settings = inherited(config, words);
        boolean readsClock = readsClock(words);
        Map<String, String> used = new HashMap<>();
        used.put(
                "odps.sql.hive.compatible, odps.function.strictmode or odps.sql.type.system.odps2",
                "hive " + settings.hive() + " strict " + settings.strict() + " odps2 " + settings.secondEdition());
        if (words.contains("group")) {
            used.put("odps.sql.groupby.position.alias", settings.groupsByPosition() ? "" : "group by value");
        }
        if (words.contains("order")) {
            used.put("odps.sql.orderby.position.alias", settings.ordersByPosition() ? "" : "order by value");
        }
        used.put("odps.sql.decimal.tostring.trimzero", settings.trimsZeros() ? "" : "decimals keep zeros");
        used.put(
                "odps.sql.executionengine.enable.string.to.date.full.format",
                settings.castsTimeToDate() ? "times cast to dates" : "");
        if (readsClock
                || words.stream().anyMatch(word -> ZONE_TELLTALES.stream().anyMatch(word::contains))) {
            used.put("timezone", "zone " + settings.timeZone().orElse(config.timezone()));
        }
        if (readsClock) {
            used.put(
                    "clock",
                    "clock " + overrides.clock().or(task.options()::clock).orElse(config.clock()));
        }
        if (words.contains("max_pt")) {
            used.put(
                    "max_pt",
                    "max_pt " + overrides.maxPt().or(task.options()::maxPt).orElse(config.maxPt()));
        }
        return used;
    }

    /** The project's settings, less those that the script replaces before it does anything else. */
    private static Settings inherited(ProjectConfig config, List<String> words) {
        Map<String, String> values = new HashMap<>(config.settings());
        List<String> rest = words;
        while (!values.isEmpty() && rest.contains(";") && rest.get(0).equals("set")) {
            String assignment = String.join("", rest.subList(1, rest.indexOf(";")));
            values.keySet().removeIf(key -> assignment.startsWith(key.toLowerCase(Locale.ROOT) + "="));
            rest = rest.subList(rest.indexOf(";") + 1, rest.size());
        }
        return Settings.of(values);
    }

    private static boolean readsClock(List<String> words) {
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            boolean withoutArguments = isAt(words, i + 1, "(") && isAt(words, i + 2, ")");
            if (CLOCK_NAMES.contains(word)
                    || (CLOCK_CALLS.contains(word) && isAt(words, i + 1, "("))
                    || (word.equals("unix_timestamp") && withoutArguments)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isAt(List<String> words, int index, String word) {
        return index < words.size() && words.get(index).equals(word);
    }
}
