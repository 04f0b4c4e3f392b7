package dev.daybreak.project.unit;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import dev.daybreak.project.config.Glob;
import dev.daybreak.project.config.Located;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Suggestions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the tests of a project. */
public final class TestFiles {
    public static final String FOLDER = "tests";
    private static final Pattern EXTENSION = Pattern.compile("(?i)\\.ya?ml$");

    private TestFiles() {}

    /** Their paths from the project's folder, in order. Hidden files, such as editors' drafts, do not count. */
    private static List<String> of(ProjectConfig config) {
        Path folder = config.directory().resolve(FOLDER);
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> config.directory().relativize(file).toString())
                    .filter(path ->
                            EXTENSION.matcher(path).find() && !path.contains("/.") && !path.contains("__MACOSX"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The tests that some names, paths or globs of tests or of their tasks mean; all if there are none. */
    public static List<String> named(ProjectConfig config, List<String> patterns) {
        List<String> all = of(config);
        Set<String> chosen = new TreeSet<>(patterns.isEmpty() ? all : List.of());
        for (String pattern : patterns) {
            Glob glob = Glob.of(new Located(pattern, "", Position.NONE));
            List<String> found = all.stream()
                    .filter(path -> Stream.of(
                                    nameOf(path),
                                    MoreFiles.getNameWithoutExtension(Path.of(path)),
                                    taskOf(config, path))
                            .anyMatch(name -> glob.matches(config, name, path)))
                    .toList();
            if (found.isEmpty()) {
                throw new DaybreakException(
                        ErrorCode.USAGE,
                        "there is no test " + pattern
                                + Suggestions.didYouMean(pattern, Lists.transform(all, TestFiles::nameOf)));
            }
            chosen.addAll(found);
        }
        return List.copyOf(chosen);
    }

    private static String taskOf(ProjectConfig config, String path) {
        try {
            return TestReader.read(config.directory(), path).task().text();
        } catch (DaybreakException reportedWhenItRuns) {
            return nameOf(path);
        }
    }

    /** Such as {@code sales/refunds} for {@code tests/sales/refunds.yml}. */
    public static String nameOf(String path) {
        return EXTENSION.matcher(path.substring(FOLDER.length() + 1)).replaceFirst("");
    }
}
