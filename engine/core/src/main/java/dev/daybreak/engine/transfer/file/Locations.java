package dev.daybreak.engine.transfer.file;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.engine.transfer.store.Stores;
import dev.daybreak.sql.location.ObjectAddress;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Turns a LOCATION into files, and refuses one outside the folders and stores that SQL may use. Symbolic links are
 * resolved before that test, so that a link cannot lead out of an allowed folder.
 *
 * @param allowed the project's folder and those that it allows
 * @param reserved Daybreak's own files and folders, which are closed to SQL even inside an allowed folder
 */
public record Locations(Path project, List<Path> allowed, List<Path> reserved, Stores stores) {
    private static final Pattern URL_SCHEME = Pattern.compile("([A-Za-z][\\w+.-]+)://.*", Pattern.DOTALL);

    /** The configuration is reserved because it may hold passwords, and says what is allowed. */
    public static Locations of(Path project, List<Path> allowed, Path warehouse, Stores stores) {
        return new Locations(
                project,
                allowed,
                Stream.concat(Stream.of(warehouse), ownFilesOf(project)).toList(),
                stores);
    }

    /** The same rules, for the paths of another project. */
    public Locations movedTo(Path other) {
        return new Locations(
                other,
                allowed,
                Stream.concat(reserved.stream(), ownFilesOf(other)).toList(),
                stores);
    }

    /** Whether this project has files of its own there. A bucket belongs to no project. */
    public boolean has(String location) {
        return !ObjectAddress.isOne(location)
                && !FileSearch.find(resolve(location), folder -> confined(folder, location))
                        .isEmpty();
    }

    /**
     * Whether a location names, inside a project's folder, a file that another project lacks or has with other bytes.
     */
    public static boolean hasOwnFiles(Path project, Path other, String location) {
        if (ObjectAddress.isOne(location)) {
            return false;
        }
        Path base = project.toAbsolutePath().normalize();
        Path path = pathOf(base, location);
        return path.startsWith(base)
                && FileSearch.find(path, folder -> {}).stream().anyMatch(file -> {
                    Path twin = other.resolve(base.relativize(file));
                    return !Files.isRegularFile(twin) || Disk.unchecked(() -> Files.mismatch(file, twin)) >= 0;
                });
    }

    private static Stream<Path> ownFilesOf(Path project) {
        return Stream.of(project.resolve(".daybreak"), project.resolve("daybreak.yml"));
    }

    /**
     * The file of that name, or the files in the folder, or those that the pattern matches, in order of name.
     *
     * @throws DaybreakException if there are none
     */
    FoundFiles read(String location, Workbench bench) {
        if (ObjectAddress.isOne(location)) {
            return new ObjectFiles(stores, ObjectAddress.parse(location), bench);
        }
        Path path = resolve(location);
        List<Path> found = FileSearch.find(path, folder -> confined(folder, location));
        if (found.isEmpty()) {
            String what = Files.isDirectory(path)
                    ? "no file in "
                    : FileSearch.isPattern(path) ? "no file matches " : "no file ";
            throw new DaybreakException(ErrorCode.BAD_FILE, what + location);
        }
        return new SteadyFiles(found.stream().map(this::dataFile).toList());
    }

    /** The file to write: the one named, or one called {@code nameInFolder} if the location is a folder. */
    ExportTarget write(String location, String nameInFolder) {
        requireOneFile(location);
        if (ObjectAddress.isOne(location)) {
            ObjectAddress object = ObjectTarget.objectAt(ObjectAddress.parse(location), nameInFolder);
            // A store's own folder may have a name like a file's, and an object of that name would lie beside it.
            String folder = object.key()
                    .substring(0, object.key().length() - object.name().length());
            return new ObjectTarget(stores.holding(object.withKey(folder)), object);
        }
        Path path = resolve(location);
        return new LocalTarget(
                location,
                real(
                        location.endsWith("/") || Files.isDirectory(path)
                                ? confined(path.resolve(nameInFolder), location)
                                : path));
    }

    static void requireOneFile(String location) {
        if (location.contains("*") || location.contains("?")) {
            throw new DaybreakException(
                    ErrorCode.BAD_FILE, "UNLOAD writes one file, so " + location + " cannot be a pattern");
        }
    }

    static void requireKnownKind(String location) {
        Matcher url = URL_SCHEME.matcher(location);
        if (url.matches() && !ObjectAddress.isOne(location)) {
            // Only the scheme is shown, since such addresses often hold keys.
            throw new DaybreakException(
                    ErrorCode.UNSUPPORTED,
                    "a LOCATION is a path on this machine, or begins with oss:// or s3://, and not with " + url.group(1)
                            + "://");
        }
        if (location.isBlank()) {
            throw new DaybreakException(ErrorCode.BAD_FILE, "the LOCATION is empty");
        }
    }

    private Path resolve(String location) {
        return confined(pathOf(project, location), location);
    }

    /** Where a location points, whether or not SQL may go there. */
    static Path pathOf(Path project, String location) {
        requireKnownKind(location);
        try {
            return project.toAbsolutePath().resolve(location).normalize();
        } catch (InvalidPathException e) {
            throw new DaybreakException(ErrorCode.BAD_FILE, location + " is no path here: " + e.getReason(), e);
        }
    }

    private DataFile dataFile(Path path) {
        String name = (path.startsWith(base()) ? base().relativize(path) : path).toString();
        if (!Files.isReadable(confined(path, name))) {
            throw new DaybreakException(ErrorCode.BAD_FILE, "no permission to read " + name);
        }
        return new DataFile(name, real(path));
    }

    private Path confined(Path path, String shown) {
        Path real = real(path);
        if (allowed.stream().noneMatch(folder -> real.startsWith(real(folder)))) {
            throw new DaybreakException(
                    ErrorCode.BAD_FILE,
                    shown + " lies outside the project; to use it, add its folder to allowed_folders in daybreak.yml");
        }
        if (reserved.stream().anyMatch(own -> real.startsWith(real(own)))) {
            throw new DaybreakException(ErrorCode.BAD_FILE, shown + " is Daybreak's own, and closed to SQL");
        }
        return path;
    }

    private Path base() {
        return project.toAbsolutePath().normalize();
    }

    /** Where a path leads, though its end may not exist. */
    private static Path real(Path path) {
        Path parent = path.toAbsolutePath().getParent();
        return Files.exists(path) || parent == null
                ? Disk.unchecked(path::toRealPath)
                : real(parent).resolve(path.getFileName());
    }
}
