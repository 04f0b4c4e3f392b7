package dev.daybreak.engine.udf.host;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The answer that a worker sends to Daybreak, in the place of the normal one, when handling a request has thrown.
 *
 * @param limit the one that was exceeded, if any
 * @param row the arguments that were being worked on, if any
 */
record Failure(String failure, Refusal.@Nullable Limit limit, String row, String traceback) {

    private static final int LONGEST_MESSAGE = 500;
    private static final int LONGEST_ARGUMENT = 200;
    private static final int MOST_FRAMES = 15;
    private static final int MOST_CAUSES = 5;

    /** Java 17 writes class files of version 61. */
    private static final int VERSION_OFFSET = 44;

    private static final Pattern CLASS_VERSION = Pattern.compile("(\\S+) has been compiled .*?version (\\d+)");
    private static final Pattern ONLY_IN_JAVA_8 = Pattern.compile("sun\\.misc\\..*|javax\\.xml\\.bind\\..*");
    private static final Pattern OWN_FRAME =
            Pattern.compile("dev\\.daybreak\\.|jdk\\.internal\\.reflect\\.|java\\.lang\\.(reflect\\.|invoke\\.)");

    /** Carries the row on which a function threw; what it threw is the cause. */
    static final class OnRow extends Exception {
        private static final long serialVersionUID = 1;

        OnRow(@Nullable Object[] arguments, Throwable cause) {
            super(Arrays.stream(arguments).map(OnRow::shown).collect(joining(", ", "(", ")")), cause);
        }

        private static String shown(@Nullable Object argument) {
            String text = argument instanceof String ? "\"" + argument + "\"" : String.valueOf(argument);
            return Ascii.truncate(text, LONGEST_ARGUMENT, "...");
        }
    }

    static Failure of(Throwable thrown) {
        String row = thrown instanceof OnRow ? shortened(String.valueOf(thrown.getMessage())) : "";
        Throwable own = thrown;
        while (own.getCause() != null
                && (own instanceof OnRow
                        || own instanceof InvocationTargetException
                        || own instanceof ExceptionInInitializerError)) {
            own = own.getCause();
        }
        if (own instanceof Refusal refusal) {
            return new Failure(String.valueOf(refusal.getMessage()), refusal.limit(), row, "");
        }
        Optional<String> unloadable = whyUnloadable(own);
        return new Failure(
                unloadable.orElse(summary(own)),
                own instanceof OutOfMemoryError ? Refusal.Limit.MEMORY : null,
                row,
                unloadable.isPresent() ? "" : traceback(own));
    }

    /** For a process that is ending early: because the function said so, or because Daybreak gave up waiting. */
    static void printLastPlace(Thread main) {
        StackTraceElement[] stack = Thread.getAllStackTraces().values().stream()
                .filter(frames -> Arrays.stream(frames).anyMatch(Failure::isExit))
                .findFirst()
                .orElseGet(main::getStackTrace);
        if (Arrays.stream(stack).anyMatch(Failure::isExit)) {
            System.err.println("it called System.exit");
            stack = Arrays.stream(stack).dropWhile(frame -> !isExit(frame)).toArray(StackTraceElement[]::new);
        }
        System.err.print(frames(stack));
    }

    private static boolean isExit(StackTraceElement frame) {
        return frame.getClassName().equals("java.lang.Runtime")
                && frame.getMethodName().equals("exit");
    }

    private static Optional<String> whyUnloadable(Throwable thrown) {
        Matcher version = CLASS_VERSION.matcher(String.valueOf(thrown.getMessage()));
        if (thrown instanceof UnsupportedClassVersionError && version.lookingAt()) {
            return Optional.of(
                    "%s is built for Java %d, and Daybreak runs on Java %3$d; compile it with --release %3$d, or set JAVA_HOME to a newer Java"
                            .formatted(
                                    version.group(1).replace('/', '.'),
                                    Integer.parseInt(version.group(2)) - VERSION_OFFSET,
                                    Runtime.version().feature()));
        }
        boolean missing = thrown instanceof NoClassDefFoundError || thrown instanceof TypeNotPresentException;
        if (!missing || !(thrown.getCause() instanceof ClassNotFoundException cause)) {
            return Optional.empty();
        }
        String name = String.valueOf(cause.getMessage());
        if (name.startsWith(JarLoader.HIVE_PACKAGE)) {
            return Optional.of(JarLoader.NO_HIVE);
        }
        return Optional.of("it needs the class " + name
                + (ONLY_IN_JAVA_8.matcher(name).matches() ? ", which Java has not had since version 8" : "")
                + "; list a jar that holds it after USING");
    }

    private static String traceback(Throwable thrown) {
        StringBuilder text = new StringBuilder(frames(thrown.getStackTrace()));
        Stream.iterate(thrown.getCause(), Objects::nonNull, Throwable::getCause)
                .limit(MOST_CAUSES)
                .forEach(cause -> text.append("Caused by: " + summary(cause) + "\n" + frames(cause.getStackTrace())));
        return text.toString();
    }

    private static String frames(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .filter(frame -> !OWN_FRAME.matcher(frame.getClassName()).lookingAt())
                .limit(MOST_FRAMES)
                .map(frame -> "  at %s.%s(%s:%d)\n"
                        .formatted(
                                frame.getClassName(),
                                frame.getMethodName(),
                                frame.getFileName(),
                                frame.getLineNumber()))
                .collect(joining());
    }

    private static String summary(Throwable thrown) {
        return shortened(String.valueOf(thrown).lines().findFirst().orElse(""));
    }

    private static String shortened(String text) {
        return Ascii.truncate(text, LONGEST_MESSAGE, "...");
    }
}
