package dev.daybreak.project.source;

import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.sql.table.TableName;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Guesses which tables the scripts with errors might write, so that their readers are not run. Such scripts have no
 * reliable lineage, so every word that does not follow FROM or JOIN counts as a table. The guess is wide on purpose:
 * one word too many only skips a healthy task, while one too few would run a task on missing data.
 */
public final class PossibleWrites {
    private static final Pattern WORD = Pattern.compile(
            "--(?!\\s*@)[^\\n]*|(?<source>(?:from|join|_input\\s*=)\\s*`?(?:\\w+\\.)?)?(?<word>[\\p{L}\\p{N}_]+)");

    private final Set<String> words = new HashSet<>();

    public void add(ScriptFile file, ProjectConfig config) {
        words.add(file.stem().toLowerCase(Locale.ROOT));
        // Dropping NULs makes the names in a UTF-16 file legible.
        String text = new String(file.bytesIfReadable(), config.encoding())
                .replace("\0", "")
                .toLowerCase(Locale.ROOT);
        for (Matcher match = WORD.matcher(text); match.find(); ) {
            if (match.group("word") != null && match.group("source") == null) {
                words.add(match.group("word"));
            }
        }
    }

    /** A name with a variable counts by the parts around it. */
    public boolean mayInclude(TableName table) {
        String name = table.name();
        return words.contains(name)
                || words.stream().anyMatch(word -> word.endsWith("_") && name.startsWith(word))
                || (name.contains("$") && words.contains(name.substring(0, name.indexOf('$'))));
    }
}
