package dev.daybreak.engine.warehouse;

import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A file that is not what was written.
 *
 * @param flaw ends a sentence about the file, as in "is missing"
 */
public record Damage(NeededFile file, String flaw) {
    /** Whether a failure is that of meeting a damaged file. */
    public static boolean isCauseOf(RuntimeException failure) {
        return failure instanceof DaybreakException wrong && wrong.problem().code() == ErrorCode.DAMAGED_FILE;
    }

    static List<Damage> among(Collection<NeededFile> files, Map<String, String> flaws) {
        return files.stream()
                .flatMap(file ->
                        Optional.ofNullable(flaws.get(file.path())).map(flaw -> new Damage(file, flaw)).stream())
                .toList();
    }

    /**
     * Whether the damage has been reported before and affects only replaced versions, so that it need not stop
     * anything.
     */
    boolean isAccepted(Set<String> writtenOff) {
        return file.use() == NeededFile.Use.REPLACED && writtenOff.contains(file.path());
    }

    /** What stops a statement that needs the file. */
    DaybreakException refusal() {
        return new DaybreakException(ErrorCode.DAMAGED_FILE, this + "; `daybreak verify` says how to mend it");
    }

    @Override
    public String toString() {
        return file.owner() + " is damaged: its " + (file.isMetadata() ? "metadata file " : "file ") + file.path() + " "
                + flaw;
    }
}
