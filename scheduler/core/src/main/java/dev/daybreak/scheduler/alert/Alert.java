package dev.daybreak.scheduler.alert;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.request.InstanceName;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a person is told about one root cause. All strings are plain text; each channel escapes them.
 *
 * <p>An alert may belong to an {@code incident}, which names the trouble that it reports. The alert stays open until
 * that incident is resolved, as when a failed instance succeeds.
 *
 * @param id the number by which people refer to the alert and acknowledge it; its reminders and other follow-ups have
 *     the same. It is filled in for sending
 * @param key alerts with the same key are one alert, whichever process raises them and however often
 * @param title what it is about, such as {@code dwd_order 20221001}
 * @param causes digests of why it happened, which are equal for instances that go wrong for the same reason
 * @param summary what happened, in a sentence or a few lines
 * @param heldUp what cannot run until this is mended
 * @param page the path of the page that shows more
 * @param parts the alerts that a summary or a digest stands for
 */
public record Alert(
        @Nullable Long id,
        AlertKind kind,
        String key,
        String title,
        @Nullable String task,
        @Nullable LocalDate bizdate,
        @Nullable LocalTime slot,
        @Nullable String incident,
        List<String> causes,
        @Nullable String batch,
        List<String> owners,
        String summary,
        List<Fact> facts,
        List<Table> tables,
        List<String> heldUp,
        List<Command> commands,
        String page,
        List<Alert> parts) {

    /** One labelled line, such as {@code Value: 5,120}. */
    public record Fact(String label, String value) {}

    /** A few rows of evidence, such as failed checks or a metric's recent history. */
    public record Table(String caption, List<String> columns, List<List<String>> rows) {}

    /** Something to type. {@code arguments} follow the program's name, unquoted. */
    public record Command(String purpose, List<String> arguments) {
        private static final List<String> ACKNOWLEDGE = List.of("alerts", "ack");

        /** Rewrites only the arguments of the form {@code name=value}, so that names and dates stay as they are. */
        Command withValues(UnaryOperator<String> rewrite) {
            return new Command(
                    purpose,
                    arguments.stream()
                            .map(word -> word.contains("=") ? rewrite.apply(word) : word)
                            .toList());
        }

        public static Command acknowledging(long id) {
            return new Command(
                    "Say that you are on it",
                    Stream.concat(ACKNOWLEDGE.stream(), Stream.of(Long.toString(id)))
                            .toList());
        }

        public boolean acknowledges() {
            return Collections.indexOfSubList(arguments, ACKNOWLEDGE) == 0;
        }
    }

    public Alert {
        // Alerts that an earlier release stored have none.
        causes = List.copyOf(Objects.requireNonNullElse(causes, List.of()));
        owners = List.copyOf(owners);
        facts = List.copyOf(facts);
        tables = List.copyOf(tables);
        heldUp = List.copyOf(heldUp);
        commands = List.copyOf(commands);
        parts = List.copyOf(parts);
    }

    /** Starts an alert about anything but an instance. */
    public static AlertBuilder of(AlertKind kind, String key, String title) {
        return new AlertBuilder(kind, key, title);
    }

    /**
     * Starts an alert about an instance, with its incident, its link and the commands that suit the kind.
     *
     * @param occurrence tells this event from others of the same kind on the same instance: an attempt's id, say
     */
    public static AlertBuilder about(AlertKind kind, InstanceName instance, String occurrence) {
        return about(kind, instance, occurrence, List.of());
    }

    /** @param values the options that the instance ran with, such as {@code --param}, which a suggested rerun keeps */
    public static AlertBuilder about(AlertKind kind, InstanceName instance, String occurrence, List<String> values) {
        return of(
                        kind,
                        kind + " " + instance.key() + " " + occurrence,
                        instance.key().toString())
                .instance(instance, values);
    }

    /** Starts an alert about an instance that another one holds up. All that one cause holds up share a single alert. */
    public static AlertBuilder because(AlertKind kind, InstanceKey cause, InstanceKey instance) {
        return of(kind, kind + " " + cause, instance.toString()).instance(new InstanceName(instance, false), List.of());
    }

    /** The incident that alerts {@link #about} an instance belong to. */
    public static String incidentOf(InstanceKey instance) {
        return "instance " + instance;
    }

    /** Such as {@code 2 blocked, 1 warning}. */
    public static String tally(List<Alert> alerts) {
        return alerts.stream()
                .collect(Collectors.groupingBy(Alert::kind, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(kind -> kind.getKey().count(kind.getValue()))
                .collect(Collectors.joining(", "));
    }

    /** Such as {@code Blocked: dwd_order 20221001}. */
    public String headline() {
        return kind.label() + ": " + title;
    }

    public boolean needsAction() {
        return kind.needsAction() || parts.stream().anyMatch(Alert::needsAction);
    }

    /** Whether it holds nothing but warnings, which may wait for the end of quiet hours. */
    public boolean onlyWarns() {
        return parts.isEmpty()
                ? kind == AlertKind.WARNING || kind == AlertKind.SLOW || kind == AlertKind.REPEATED
                : parts.stream().allMatch(Alert::onlyWarns);
    }

    /** Starts a copy for sending, under the number that the outbox knows it by. */
    public AlertBuilder numbered(long number, String newTitle) {
        return of(kind, key, newTitle).sameSubjectAs(this).sameContentAs(this).id(number);
    }

    /** Rewrites every text that may quote a script's output, an error or the value of a {@code --param}. */
    public Alert withEvidence(UnaryOperator<String> rewrite) {
        List<Fact> newFacts = facts.stream()
                .map(fact -> new Fact(fact.label(), rewrite.apply(fact.value())))
                .toList();
        List<Table> newTables = tables.stream()
                .map(table -> new Table(table.caption(), table.columns(), rewriteAll(table.rows(), rewrite)))
                .toList();
        List<Alert> newParts =
                parts.stream().map(part -> part.withEvidence(rewrite)).toList();
        return new Alert(
                id,
                kind,
                key,
                title,
                task,
                bizdate,
                slot,
                incident,
                causes,
                batch,
                owners,
                rewrite.apply(summary),
                newFacts,
                newTables,
                heldUp,
                commands.stream().map(command -> command.withValues(rewrite)).toList(),
                page,
                newParts);
    }

    private static List<List<String>> rewriteAll(List<List<String>> rows, UnaryOperator<String> rewrite) {
        return rows.stream().map(row -> row.stream().map(rewrite).toList()).toList();
    }
}
