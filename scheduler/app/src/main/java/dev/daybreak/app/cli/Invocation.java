package dev.daybreak.app.cli;

import dev.daybreak.project.LoadResult;
import dev.daybreak.project.Project;
import dev.daybreak.project.ProjectLoader;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.config.ConfigLoader;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.survey.Survey;
import dev.daybreak.project.text.ShellWords;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;

/**
 * What every command is given to run with: the project's folder, the console and the clock. Commands take these from
 * here and not from the process, so that tests can run them in process.
 *
 * @param directory the project's folder
 * @param workingDirectory what paths on the command line are relative to
 */
public record Invocation(Path directory, Path workingDirectory, Console console, Clock clock) {

    /** The configuration alone, for commands that must work while a script is broken. */
    public ProjectConfig config() {
        if (!Files.isDirectory(directory)) {
            throw new DaybreakException(ErrorCode.USAGE, "there is no folder " + directory);
        }
        return ConfigLoader.load(directory);
    }

    /** Loads the whole project, or throws with every error that keeps it from loading. */
    public Project project() {
        return valid(ProjectLoader.load(directory));
    }

    /** The project for commands that look at all scripts, whatever is wrong with some. The configuration must be valid. */
    public Survey survey(Map<String, String> params) {
        LoadResult loaded = ProjectLoader.load(directory, params);
        if (!loaded.configIsValid()) {
            throw new InvalidProjectException(loaded.errors());
        }
        return new Survey(loaded, params);
    }

    public static Project valid(LoadResult loaded) {
        if (!loaded.isValid()) {
            throw new InvalidProjectException(loaded.errors());
        }
        return loaded.project();
    }

    /** The bizdate of what is scheduled today. */
    public LocalDate yesterday() {
        return Bizdates.at(clock.instant(), config().timezone());
    }

    /** The same surroundings, with another project. */
    public Invocation in(Path project) {
        return new Invocation(project, workingDirectory, console, clock);
    }

    /** What to type, from where the user stands, to run another command on this project. */
    public String commandLine(List<String> arguments) {
        if (directory.equals(workingDirectory)) {
            return ShellWords.daybreak(arguments);
        }
        Path project = directory.startsWith(workingDirectory) ? workingDirectory.relativize(directory) : directory;
        return ShellWords.daybreak(project, arguments);
    }

    public PrintWriter out() {
        return console.out();
    }

    public PrintWriter err() {
        return console.err();
    }
}
