package dev.daybreak.engine;

import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.GroupPrincipal;
import java.util.Optional;

/**
 * Keeps Daybreak's files from the machine's other users, whatever the process's umask says. A top folder, such as the
 * warehouse or a backup, is open either to its owner alone or also to one group, and everything that is created beneath
 * it gets the same access. A shared folder is marked by the setgid bit. That bit makes the system give new files the
 * folder's group, and tells {@link #inherit} to give that group its rights.
 */
public final class Privacy {
    private static final String MODE = "unix:mode";
    private static final int MODE_BITS = 07777;
    private static final int SETGID = 02000;
    private static final int PRIVATE_FOLDER = 0700;
    private static final int PRIVATE_FILE = 0600;
    private static final int SHARED_FOLDER = SETGID | 0770;
    private static final int SHARED_FILE = 0660;
    private static final int GROUP_WRITES = 0020;

    private Privacy() {}

    /**
     * Gives a top folder, with all that it holds, to its owner and the group. The folder is created if it is missing.
     */
    public static void protect(Path top, Optional<String> group) {
        protect(top, group, SHARED_FOLDER, Integer.MAX_VALUE);
    }

    /**
     * The same for a folder that also holds secrets. The group may look into it, and what it holds is left as it is.
     */
    public static void protectEntrance(Path top, Optional<String> group) {
        protect(top, group, SHARED_FOLDER & ~GROUP_WRITES, 0);
    }

    /** Creates a folder and any missing above it, durably, each as private or as shared as its parent. */
    public static void createFolder(Path folder) {
        if (!Files.isDirectory(folder)) {
            createFolder(Disk.parent(folder));
            Disk.createFolder(folder);
            inherit(folder);
        }
    }

    /** Makes a new file or folder as private or as shared as the folder that it lies in. */
    public static void inherit(Path created) {
        boolean shared = (modeOf(Disk.parent(created)) & SETGID) != 0;
        int asFolder = shared ? SHARED_FOLDER : PRIVATE_FOLDER;
        int asFile = shared ? SHARED_FILE : PRIVATE_FILE;
        setMode(created, Files.isDirectory(created) ? asFolder : asFile);
    }

    private static void protect(Path top, Optional<String> group, int sharedMode, int depth) {
        Optional<GroupPrincipal> sharer = group.map(name -> find(name, top));
        Disk.createFolder(top);
        Path real = Disk.unchecked(top::toRealPath);
        if (sharer.isEmpty()) {
            // Nobody else gets past this folder, so the rights of what it holds no longer matter.
            setMode(real, PRIVATE_FOLDER);
        } else if (modeOf(real) != sharedMode
                || !sharer.get().equals(Disk.unchecked(() -> Files.getAttribute(real, "posix:group")))) {
            // The top folder comes last, so that work that is cut short is taken up again.
            share(real, sharer.get(), sharedMode, depth);
        }
    }

    private static void share(Path path, GroupPrincipal group, int folderMode, int depth) {
        if (Files.isSymbolicLink(path)) {
            return;
        }
        if (depth > 0) {
            Disk.list(path).stream()
                    .filter(entry -> !entry.endsWith("lost+found"))
                    .forEach(entry -> share(entry, group, folderMode, depth - 1));
        }
        try {
            Files.setAttribute(path, "posix:group", group);
            Files.setAttribute(path, MODE, Files.isDirectory(path) ? folderMode : SHARED_FILE);
        } catch (NoSuchFileException deletedMeanwhile) {
            // A running task has cleared its own files away.
        } catch (IOException e) {
            throw new DaybreakException(
                    ErrorCode.INVALID_CONFIG,
                    "cannot share %s with the group %s; run this command as its owner, who must be in that group"
                            .formatted(path, group.getName()),
                    e);
        }
    }

    private static GroupPrincipal find(String group, Path near) {
        try {
            return near.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByGroupName(group);
        } catch (IOException e) {
            throw new DaybreakException(
                    ErrorCode.INVALID_CONFIG,
                    "daybreak.yml names the group " + group + ", which this machine lacks",
                    e);
        }
    }

    private static int modeOf(Path path) {
        return (Integer) Disk.unchecked(() -> Files.getAttribute(path, MODE)) & MODE_BITS;
    }

    private static void setMode(Path path, int mode) {
        try {
            if (modeOf(path) != mode) {
                Files.setAttribute(path, MODE, mode);
            }
        } catch (FileSystemException anotherUsers) {
            // Only its owner may change it: the administrator of a mounted volume, or a Spark worker that wrote a file.
            // What Daybreak creates in such a folder is private all the same, and such a file lies in a private folder.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
