package dev.daybreak.app.cli;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Privacy;
import dev.daybreak.project.config.ProjectConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Remembers which project holds each trial's tables. When an edited copy of a project is tried on the live project's
 * data, the trial is kept with the live project. A note in the edited copy lets {@code sql --trial} find it from the
 * folder in which {@code try} was typed.
 */
public record TrialHomes(ProjectConfig edited) {
    private static final Duration KEPT = Duration.ofDays(2);

    /** Returns false if the folder cannot be written. */
    public boolean note(String id, Path live) {
        try {
            Privacy.createFolder(folder());
            Instant now = Files.getLastModifiedTime(Files.writeString(folder().resolve(id), live.toString()))
                    .toInstant();
            for (Path note : Disk.list(folder())) {
                if (Files.getLastModifiedTime(note).toInstant().isBefore(now.minus(KEPT))) {
                    Disk.delete(note);
                }
            }
            return true;
        } catch (IOException | UncheckedIOException readOnly) {
            return false;
        }
    }

    public Optional<Path> of(String id) {
        return Disk.list(folder()).stream()
                .filter(note -> String.valueOf(note.getFileName()).equals(id))
                .findFirst()
                .map(note -> Path.of(Disk.unchecked(() -> Files.readString(note))));
    }

    private Path folder() {
        return edited.home().resolve("trials");
    }
}
