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
 * Remembers, in a project that was tried on another one's data, where each trial lies. So {@code sql --trial} works from
 * the folder in which {@code try} was typed.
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
