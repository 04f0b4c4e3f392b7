package dev.daybreak.scheduler.triage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.hash.Hashing;
import dev.daybreak.scheduler.alert.Causes;
import dev.daybreak.scheduler.overview.Trouble;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Problem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Groups troubles that have the same cause, so that fifty tasks which fail on one unreachable database are shown as one
 * row. It does no I/O.
 *
 * <p>Troubles of different tasks are grouped by a strict rule, because a cause that hides in another's group would be
 * overlooked. Groups that concern only one task are then merged by the looser rule of repeated alerts ({@link Causes}),
 * since the same error at the same place in a script is the same fault.
 */
final class Likeness {
    private static final int ID_LENGTH = 16;
    private static final int REMEMBERED_CHARACTERS = 4_000_000;
    private static final int LEAST_WEIGHT = 200;

    private static final Pattern CONNECTION_AWAY = Pattern.compile(
            "(?:^|: )(connection \\S+): .*(?i:refused|attempt failed|connect timed out|read timed out|i/o error|reset|socket"
                    + "|shutting down|starting up|terminating connection|unknown host|too many (?:clients|connections))");

    /** A request to a bucket that failed for no fault of the object that it asked for. */
    private static final Pattern STORE_AWAY =
            Pattern.compile("cannot \\w+ (\\w+://[^/\\s]+).*?: (?:.*https?://|the host )(?!.*check the store)");

    private static final Pattern STORE_REFUSES = Pattern.compile("cannot \\w+ \\w+://.*?: (.*check the store.*)");

    /** In such a message a task's name may be that of the missing table or file, and so is part of the cause. */
    private static final Pattern SOMETHING_MISSING =
            Pattern.compile("(?i)not found|not exist|n't exist|no such|no module|missing|unknown|不存在|找不到");

    /** Such an ending says nothing of its cause. */
    private static final Pattern MUTE = Pattern.compile("exited with code \\d+$");

    /** Reducing hundreds of messages takes longer than all else on the home page, and they seldom change between views. */
    private static final LoadingCache<Trouble, Ids> IDS = CacheBuilder.newBuilder()
            .maximumWeight(REMEMBERED_CHARACTERS)
            .<Trouble, Ids>weigher((trouble, ids) -> trouble.reason().length() + LEAST_WEIGHT)
            .build(CacheLoader.from(Likeness::ids));

    /** The ids of a trouble's group when other tasks share its cause, and when none does. */
    private record Ids(String shared, String own) {}

    private Likeness() {}

    /** The groups by their ids. */
    static Map<String, List<Trouble>> group(Collection<Trouble> troubles) {
        Map<String, List<Trouble>> groups = new HashMap<>();
        troubles.stream()
                .collect(groupingBy(trouble -> IDS.getUnchecked(trouble).shared()))
                .forEach((shared, alike) -> {
                    boolean ofOneTask = alike.stream()
                                    .map(trouble -> trouble.key().task())
                                    .distinct()
                                    .count()
                            == 1;
                    for (Trouble trouble : alike) {
                        groups.computeIfAbsent(
                                        ofOneTask ? IDS.getUnchecked(trouble).own() : shared, id -> new ArrayList<>())
                                .add(trouble);
                    }
                });
        return groups;
    }

    /** Whether a trouble belongs in the group with this id, whichever other members the group has gained or lost. */
    static boolean has(Trouble trouble, String id) {
        Ids ids = IDS.getUnchecked(trouble);
        return ids.shared().equals(id) || ids.own().equals(id);
    }

    private static Ids ids(Trouble trouble) {
        String shared = id(trouble.kind() + " " + betweenTasks(trouble));
        return new Ids(shared, withinTask(trouble).map(Likeness::id).orElse(shared));
    }

    private static String betweenTasks(Trouble trouble) {
        if (trouble instanceof Trouble.Failed failed) {
            return outage(failed)
                    .orElseGet(() -> failed.problem()
                            .map(problem -> ofProblem(problem, failed.key().task()))
                            .orElseGet(() ->
                                    ofMessage(failed.reason(), failed.key().task())));
        }
        if (trouble instanceof Trouble.Blocked blocked && !blocked.rules().isEmpty()) {
            return blocked.rules().stream()
                    .map(Likeness::ofRule)
                    .distinct()
                    .sorted()
                    .collect(joining("\n"));
        }
        if (trouble instanceof Trouble.Hole hole) {
            // Readers with windows of different lengths miss different parts of one gap, but the same last instance.
            return hole.refusal()
                    .missing()
                    .filter(last -> !last.equals(hole.key()))
                    .map(String::valueOf)
                    .orElse(hole.reason());
        }
        return Causes.withoutAmounts(trouble.reason());
    }

    /** A change that comes from upstream is one cause, whichever rules and thresholds it breaks on its way down. */
    private static String ofRule(Trouble.BrokenRule broken) {
        return Optional.ofNullable(broken.explanation().origin())
                .filter(origin -> !origin.table().equals(broken.table()))
                .map(origin -> Causes.withoutDates(origin.table()) + " " + origin.column())
                .orElseGet(() -> broken.rule() + " " + broken.column() + " " + Causes.withoutDates(broken.table()));
    }

    private static Optional<String> withinTask(Trouble trouble) {
        return trouble instanceof Trouble.Failed failed && outage(failed).isEmpty()
                ? Optional.of(failed.key().task() + " "
                        + failed.problem().map(Causes::ofProblem).orElseGet(() -> Causes.ofMessage(failed.reason())))
                : Optional.empty();
    }

    /** The connection or store that is at fault, whatever was asked of it. */
    private static Optional<String> outage(Trouble.Failed failed) {
        String reason = failed.reason();
        // An error that the database blames on the statement or on the data has a code.
        if (failed.problem().isEmpty() && reason.contains("connection ")) {
            Optional<String> connection = find(CONNECTION_AWAY, reason);
            if (connection.isPresent()) {
                return connection;
            }
        }
        return reason.contains("://")
                ? find(STORE_AWAY, reason).or(() -> find(STORE_REFUSES, reason))
                : Optional.empty();
    }

    /** The place is left out, since it differs from script to script. */
    private static String ofProblem(Problem problem, String task) {
        String code = problem.code().name();
        if (code.startsWith("UNKNOWN_")) {
            return code + " " + Causes.withoutDates(problem.message());
        }
        // The engine's own messages name tables, columns and files, which may be called as the task is.
        boolean mayQuoteTheScript = code.equals(ErrorCode.BAD_VALUE.name());
        return code + " "
                + (mayQuoteTheScript ? ofMessage(problem.message(), task) : Causes.withoutAmounts(problem.message()));
    }

    private static String ofMessage(String message, String task) {
        if (MUTE.matcher(message).find()) {
            return task + " " + message;
        }
        String told = message.substring(Math.max(0, message.indexOf(" exited with code ")));
        return Causes.withoutAmounts(SOMETHING_MISSING.matcher(told).find() ? told : withoutName(told, task));
    }

    private static String withoutName(String text, String name) {
        return text.contains(name)
                ? text.replaceAll("(?<!\\p{Alnum})" + Pattern.quote(name) + "(?!\\p{Alnum})", "*")
                : text;
    }

    private static Optional<String> find(Pattern pattern, String text) {
        Matcher found = pattern.matcher(text);
        return found.find() ? Optional.of(found.group(1)) : Optional.empty();
    }

    private static String id(String sign) {
        return Hashing.sha256().hashString(sign, UTF_8).toString().substring(0, ID_LENGTH);
    }
}
