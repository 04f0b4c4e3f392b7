package dev.daybreak.engine.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Kills the processes of the open {@link ProcessSweeper}s, and deletes their leftover files, if Daybreak dies. It is a
 * shell process that is told each sweeper's mark through a pipe. The kernel closes that pipe however Daybreak ends, and
 * the shell then goes to work. One shell serves the whole JVM, since starting one for each task would be slow.
 */
final class Undertaker {
    static final Undertaker SHARED = new Undertaker();

    private static final String SCRIPT = """
            # Whatever ends Daybreak must spare this: a signal to its group, or the sweep of a task that started it.
            trap "" INT TERM HUP QUIT; ulimit -S -x hard; set -m; cd /proc || exit
            {
              while read -r mark && IFS= read -r -d '' litter; do
                if [ "$litter" ]; then open[mark]=$litter; else unset "open[mark]"; fi
              done
              [ ${#open[@]} != 0 ] || exit
              for ((round = 0; round < 1000; round++)); do
                all=([0-9]*)
                marked=$(printf ' %s \\n' "${!open[@]}" | grep -lsF -f - "${all[@]/%//limits}")
                # A process that ended before it was read may have left a child that is not listed.
                again=$(($? == 2 && round < 100))
                # The dead stay listed until they are reaped, so only a new one calls for another round.
                for pid in ${marked//\\/limits}; do
                  [ -z "${killed[pid]}" ] && kill -KILL $pid && killed[pid]=1 again=1
                done
                ((again)) || break
              done
              rm -rf -- "${open[@]}"
            } &
            wait
            """;

    private final Map<String, Path> open = new HashMap<>();
    private @Nullable Process shell;

    private Undertaker() {}

    synchronized void watch(String mark, Path litter) throws IOException {
        if (shell == null || !shell.isAlive()) {
            shell = startShell();
        }
        tell(shell, mark, litter.toAbsolutePath().toString());
        open.put(mark, litter);
    }

    synchronized void forget(String mark) {
        open.remove(mark);
        try {
            if (shell != null) {
                tell(shell, mark, "");
            }
        } catch (IOException killed) {
            // Its successor will hear only of the marks that are still open.
        }
    }

    private Process startShell() throws IOException {
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", SCRIPT, "daybreak-undertaker")
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD);
        builder.environment().keySet().retainAll(Set.of("PATH"));
        Process started = builder.start();
        for (Map.Entry<String, Path> entry : open.entrySet()) {
            tell(started, entry.getKey(), entry.getValue().toAbsolutePath().toString());
        }
        return started;
    }

    /** The closing zero keeps a path that was cut short from being taken for a whole one. */
    private static void tell(Process shell, String mark, String litter) throws IOException {
        OutputStream input = shell.getOutputStream();
        input.write((mark + "\n" + litter + "\0").getBytes(UTF_8));
        input.flush();
    }
}
