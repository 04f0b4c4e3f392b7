package dev.daybreak.engine.transfer.file;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Finds the files that a location names, for LOAD, external tables and {@code wait_for} alike. */
final class FileSearch extends SimpleFileVisitor<Path> {

    /** Hidden files, markers like {@code _SUCCESS}, unfinished output in {@code _temporary}, and Excel's locks. */
    private static final Pattern NOT_DATA = Pattern.compile("([._]|~\\$).*");

    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
    private static final Pattern ALTERNATIVES = Pattern.compile("([^{]*)\\{([^}]*)}(.*)", Pattern.DOTALL);

    private final Path root;
    private final PathMatcher matcher;
    private final List<PathMatcher> hiddenButWanted;
    private final List<Path> found = new ArrayList<>();

    private FileSearch(Path root, String pattern) {
        this.root = root;
        // As in a shell, **/ also stands for no folder at all.
        String glob = pattern.isEmpty() ? "**" : pattern.replace("**/", "{,**/}");
        matcher = root.getFileSystem().getPathMatcher("glob:" + glob);
        hiddenButWanted = spelledOut(pattern)
                .flatMap(Splitter.on('/')::splitToStream)
                .filter(NOT_DATA.asMatchPredicate())
                .distinct()
                .map(name -> root.getFileSystem().getPathMatcher("glob:" + name))
                .toList();
    }

    /**
     * The file of that name, or the files in the folder, or those that the pattern matches, in order of name.
     *
     * @param beforeSearch gets the folder that is about to be searched, and may refuse it by throwing
     */
    static List<Path> find(Path location, Consumer<Path> beforeSearch) {
        if (Files.isRegularFile(location)) {
            return List.of(location);
        }
        Path folder = location;
        while (!Files.exists(folder) && isPattern(folder)) {
            folder = requireNonNull(folder.getParent());
        }
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        beforeSearch.accept(folder);
        return search(folder, folder.relativize(location).toString());
    }

    static boolean isPattern(Path location) {
        return WILDCARD.matcher(location.toString()).find();
    }

    /** An empty pattern matches all files at any depth. */
    private static List<Path> search(Path folder, String pattern) {
        int depth = pattern.isEmpty() || pattern.contains("**")
                ? Integer.MAX_VALUE
                : Path.of(pattern).getNameCount();
        try {
            FileSearch search = new FileSearch(folder, pattern);
            Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), depth, search);
            return search.found.stream().sorted().toList();
        } catch (PatternSyntaxException e) {
            throw new DaybreakException(
                    ErrorCode.BAD_FILE, pattern + " is no file, and no pattern: " + e.getDescription(), e);
        } catch (AccessDeniedException e) {
            throw new DaybreakException(ErrorCode.BAD_FILE, "no permission to read " + e.getFile(), e);
        } catch (FileSystemLoopException e) {
            throw new DaybreakException(ErrorCode.BAD_FILE, "the link " + e.getFile() + " leads in a circle", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        return folder.equals(root) || isData(folder) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        if (attributes.isRegularFile() && isData(file) && matcher.matches(root.relativize(file))) {
            found.add(file);
        }
        return FileVisitResult.CONTINUE;
    }

    /** A writer may rename or delete its temporary files at any moment, and may keep its hidden folders closed. */
    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
        if (failure instanceof NoSuchFileException || (!file.equals(root) && !isData(file))) {
            return FileVisitResult.CONTINUE;
        }
        throw failure;
    }

    /** A hidden name counts only where a part of the pattern asks for it by beginning in the same way. */
    private boolean isData(Path path) {
        Path name = path.getFileName();
        return !NOT_DATA.matcher(name.toString()).matches()
                || hiddenButWanted.stream().anyMatch(wanted -> wanted.matches(name));
    }

    /** One pattern for each choice among the alternatives in braces. */
    private static Stream<String> spelledOut(String pattern) {
        Matcher braces = ALTERNATIVES.matcher(pattern);
        return braces.matches()
                ? Splitter.on(',')
                        .splitToStream(braces.group(2))
                        .flatMap(choice -> spelledOut(braces.group(1) + choice + braces.group(3)))
                : Stream.of(pattern);
    }
}
