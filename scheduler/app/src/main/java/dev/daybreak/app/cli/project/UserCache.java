package dev.daybreak.app.cli.project;

import com.google.common.io.MoreFiles;
import dev.daybreak.project.memo.MemoFolder;
import dev.daybreak.project.memo.ValueDigest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import java.util.zip.CRC32;

/**
 * Where {@code validate} remembers its work. That is the user's cache folder, which the launcher names, and not the project's:
 * nothing there is committed or backed up, and nobody else can plant an answer in it.
 */
final class UserCache {
    private UserCache() {}

    /** Empty unless the launcher has started this process, and has found a cache folder. */
    static Optional<MemoFolder> memos() {
        try {
            Path cache = Path.of(System.getProperty("daybreak.cache", ""));
            Path program = Path.of(System.getProperty("java.class.path"));
            return cache.isAbsolute() && program.endsWith("daybreak-app.jar")
                    ? Optional.of(new MemoFolder(cache.resolve("daybreak").resolve("validate"), buildOf(program)))
                    : Optional.empty();
        } catch (IOException | InvalidPathException unusable) {
            return Optional.empty();
        }
    }

    /** Two builds may have one version number, so the jars' contents count. The program's own jar names each library's version. */
    private static String buildOf(Path program) throws IOException {
        ValueDigest build = new ValueDigest()
                .add(Runtime.version().toString())
                .add(Locale.getDefault(Locale.Category.FORMAT).toString());
        for (Path file :
                new TreeSet<>(MoreFiles.listFiles(program.toAbsolutePath().resolveSibling(".")))) {
            if (String.valueOf(file.getFileName()).startsWith("daybreak-")) {
                CRC32 checksum = new CRC32();
                checksum.update(Files.readAllBytes(file));
                build.add(Long.toString(checksum.getValue()));
            }
        }
        return build.finish();
    }
}
