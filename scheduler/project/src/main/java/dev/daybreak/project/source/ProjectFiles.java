package dev.daybreak.project.source;

import com.google.common.io.MoreFiles;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The scripts of a project folder, sorted by path. Hidden files and folders, such as editors' drafts, do not count.
 *
 * @param passedOver a warning for each file among the tasks that looks like SQL under another extension
 */
public record ProjectFiles(
        ProjectConfig config, List<ScriptFile> tasks, List<ScriptFile> ddl, List<Problem> passedOver) {
    /** What MaxCompute Studio, Hive and Notepad save SQL as. */
    private static final Pattern OTHER_SQL = Pattern.compile("(?i).*\\.(osql|mql|odps|hql|sql\\.txt)");

    public static ProjectFiles of(ProjectConfig config) {
        Path ddl = config.directory().resolve("ddl");
        // These matter when tasks_dir is the project's own folder.
        Set<Path> notTasks = Set.copyOf(List.of(ddl, config.directory().resolve("resources"), config.warehouse()));
        List<String> paths = list(config, config.tasksDir(), notTasks);
        return new ProjectFiles(
                config,
                scripts(config, paths).toList(),
                scripts(config, list(config, ddl, Set.of()))
                        .filter(file -> file.kind() == Task.Kind.SQL)
                        .toList(),
                paths.stream()
                        .filter(OTHER_SQL.asMatchPredicate())
                        .map(
                                path -> Problem.warning(
                                        path,
                                        Position.NONE,
                                        ErrorCode.BAD_FILE,
                                        "this file is no task; rename it to end in .sql, or list it under ignore in daybreak.yml"))
                        .toList());
    }

    private static Stream<ScriptFile> scripts(ProjectConfig config, List<String> paths) {
        return paths.stream().flatMap(path -> ScriptFile.of(config.directory(), path).stream());
    }

    /** Changes when a file is added, removed or saved. Reads no contents. */
    public String fingerprint() {
        return hash(all().map(ScriptFile::file)
                .map(Path::toFile)
                .map(file -> file + " " + file.lastModified() + " " + file.length())
                .map(line -> line.getBytes(StandardCharsets.UTF_8)));
    }

    /** A hash of relative paths and contents. */
    public String version() {
        return hash(
                all().flatMap(file -> Stream.of(file.path().getBytes(StandardCharsets.UTF_8), file.bytesIfReadable())));
    }

    /** The holidays count, because the schedule is planned again only for a new version. */
    private Stream<ScriptFile> all() {
        Stream<ScriptFile> settings = Stream.concat(
                        Stream.of(config.directory().resolve(ProjectConfig.FILE_NAME)),
                        config.holidaysFile().filter(Files::isRegularFile).stream())
                .map(file -> new ScriptFile(file, config.nameOf(file), Task.Kind.SQL));
        return Stream.of(settings, tasks.stream(), ddl.stream()).flatMap(files -> files);
    }

    /** The paths, from the project's folder, of the files that are not ignored. */
    private static List<String> list(ProjectConfig config, Path root, Set<Path> skipped) {
        List<String> found = new ArrayList<>();
        try {
            Files.walkFileTree(
                    root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                            boolean skip = !folder.equals(root) && (isHidden(folder) || skipped.contains(folder));
                            return skip ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                            String path = config.directory()
                                    .relativize(file)
                                    .toString()
                                    .replace(File.separatorChar, '/');
                            String stem = MoreFiles.getNameWithoutExtension(file);
                            if (!isHidden(file)
                                    && !attributes.isOther()
                                    && config.ignore().stream().noneMatch(glob -> glob.matches(config, stem, path))) {
                                found.add(path);
                            }
                            return FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
                            if (e instanceof NoSuchFileException
                                    || e instanceof FileSystemLoopException
                                    || isHidden(file)) {
                                return FileVisitResult.CONTINUE;
                            }
                            throw e;
                        }
                    });
        } catch (IOException e) {
            throw new DaybreakException(ErrorCode.BAD_FILE, "cannot list the scripts in " + root + ": " + e, e);
        }
        found.sort(Comparator.naturalOrder());
        return found;
    }

    private static boolean isHidden(Path path) {
        String name = String.valueOf(path.getFileName());
        return name.startsWith(".") || name.equals("__MACOSX");
    }

    private static String hash(Stream<byte[]> parts) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            parts.forEachOrdered(part -> {
                digest.update(part);
                digest.update((byte) 0);
            });
            return HexFormat.of().formatHex(digest.digest(), 0, 12);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
