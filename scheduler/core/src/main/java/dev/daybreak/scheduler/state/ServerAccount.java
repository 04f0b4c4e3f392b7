package dev.daybreak.scheduler.state;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Who the embedded server runs as. PostgreSQL refuses to run as root, yet root's project may lie in a folder that no
 * other user can enter, so plainly switching users is not enough.
 */
enum ServerAccount {
    /** An ordinary user runs the server directly. */
    CALLER(),

    /** In a user namespace root has no privilege and another name, but still owns its files. */
    ROOT_IN_NAMESPACE("unshare", "--user"),

    /** Where namespaces are off, as in most containers: the user nobody, keeping only the right to reach files. */
    NOBODY(
            "setpriv",
            "--reuid=" + ServerAccount.NOBODY_ID,
            "--regid=" + ServerAccount.NOBODY_ID,
            "--clear-groups",
            "--securebits=+no_setuid_fixup",
            "--inh-caps=-all,+dac_override",
            "--ambient-caps=+dac_override");

    private static final int NOBODY_ID = 65534;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<String> launcher;

    ServerAccount(String... launcher) {
        this.launcher = List.of(launcher);
    }

    static ServerAccount detect() {
        if (!isRoot()) {
            return CALLER;
        }
        return Stream.of(ROOT_IN_NAMESPACE, NOBODY)
                .filter(ServerAccount::isAvailable)
                .findFirst()
                .orElseThrow(() -> new StateUnavailableException("PostgreSQL does not run as root, and neither unshare"
                        + " nor setpriv works here; run Daybreak as an ordinary user, or set state.url"));
    }

    /** For a user id with no passwd entry, Java 17 leaves the id at 0, so the kernel is asked instead. */
    private static boolean isRoot() {
        var user = new UnixSystem();
        if (user.getUsername() != null) {
            return user.getUid() == 0;
        }
        try {
            return Files.readAllLines(Path.of("/proc/self/status"), StandardCharsets.ISO_8859_1).stream()
                    .anyMatch(line -> line.matches("Uid:\\s+\\d+\\s+0\\s.*"));
        } catch (IOException notLinux) {
            return false;
        }
    }

    boolean isAvailable() {
        try {
            return command(List.of("true")).start().onExit().join().exitValue() == 0;
        } catch (IOException notInstalled) {
            return false;
        }
    }

    ProcessBuilder command(List<String> arguments) {
        List<String> command = new ArrayList<>(launcher);
        command.addAll(arguments);
        return new ProcessBuilder(command);
    }

    /** PostgreSQL insists on owning its folder, which copying a project or moving it between machines undoes. */
    void takeOver(Path directory) throws IOException {
        Integer owner = this == NOBODY ? NOBODY_ID : 0;
        if (this == CALLER || owner.equals(Files.getAttribute(directory, "unix:uid"))) {
            return;
        }
        try (Stream<Path> walk = Files.walk(directory)) {
            for (Path file : walk.toList()) {
                Files.setAttribute(file, "unix:uid", owner, LinkOption.NOFOLLOW_LINKS);
                Files.setAttribute(file, "unix:gid", owner, LinkOption.NOFOLLOW_LINKS);
            }
        }
    }
}
