package dev.daybreak.scheduler.alert;

import com.google.common.hash.Hashing;
import com.google.common.net.UrlEscapers;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.request.InstanceName;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Assembles an {@link Alert}. Long texts, tables and lists are cut, so that the alert stays short enough to read. */
public final class AlertBuilder {
    private static final int MAX_SUMMARY = 2_000;
    private static final int MAX_VALUE = 500;
    private static final int MAX_ROWS = 30;
    private static final int MAX_HELD_UP = 20;

    private final AlertKind kind;
    private final String key;
    private final String title;
    private final Set<String> owners = new LinkedHashSet<>();
    private final List<Alert.Fact> facts = new ArrayList<>();
    private final List<Alert.Table> tables = new ArrayList<>();
    private final List<String> heldUp = new ArrayList<>();
    private final List<Alert.Command> commands = new ArrayList<>();
    private final List<Alert> parts = new ArrayList<>();
    private final Set<String> causes = new TreeSet<>();
    private @Nullable Long id;
    private @Nullable String task;
    private @Nullable LocalDate bizdate;
    private @Nullable LocalTime slot;
    private @Nullable String incident;
    private @Nullable String batch;
    private String summary = "";
    private String page = "/";

    AlertBuilder(AlertKind kind, String key, String title) {
        this.kind = kind;
        this.key = key;
        this.title = title;
    }

    AlertBuilder instance(InstanceName name, List<String> values) {
        InstanceKey instance = name.key();
        task = instance.task();
        bizdate = instance.bizdate();
        slot = instance.slot();
        commands.addAll(InstanceCommands.suiting(kind, name, values));
        String path = "/tasks/" + UrlEscapers.urlPathSegmentEscaper().escape(task) + "/" + Bizdates.format(bizdate);
        return incident(Alert.incidentOf(instance))
                .page(path + name.at().map(time -> "?at=" + time).orElse(""));
    }

    AlertBuilder sameSubjectAs(Alert other) {
        task = other.task();
        bizdate = other.bizdate();
        slot = other.slot();
        return owners(other.owners()).page(other.page());
    }

    AlertBuilder sameContentAs(Alert other) {
        facts.addAll(other.facts());
        tables.addAll(other.tables());
        heldUp.addAll(other.heldUp());
        commands.addAll(other.commands());
        parts.addAll(other.parts());
        return summary(other.summary());
    }

    AlertBuilder id(long number) {
        id = number;
        return fact("Alert", Long.toString(number));
    }

    /**
     * Says why the alert was raised, in the words of {@link Causes}. If a recent alert of the same task names all these
     * causes, this alert is counted as its repeat and is not sent.
     */
    public AlertBuilder causes(Collection<String> reasons) {
        reasons.forEach(reason -> causes.add(Hashing.farmHashFingerprint64()
                .hashString(reason, StandardCharsets.UTF_8)
                .toString()));
        return this;
    }

    /** Names what {@code Outbox.resolve} will be called with when the trouble is over. */
    public AlertBuilder incident(String name) {
        incident = name;
        return this;
    }

    /**
     * Holds the alert back until {@code Outbox.summarise} is called for the batch.
     *
     * @param name unique and readable, such as {@code backfill 12}; null holds nothing back
     */
    public AlertBuilder batch(@Nullable String name) {
        batch = name;
        return this;
    }

    public AlertBuilder owners(Collection<String> addresses) {
        owners.addAll(addresses);
        return this;
    }

    public AlertBuilder summary(String text) {
        summary = clip(text.strip(), MAX_SUMMARY);
        return this;
    }

    public AlertBuilder fact(String label, String value) {
        facts.add(new Alert.Fact(label, clip(value, MAX_VALUE)));
        return this;
    }

    /** Adds a table, unless it has no rows. */
    public AlertBuilder table(String caption, List<String> columns, List<List<String>> rows) {
        if (!rows.isEmpty()) {
            String shown = rows.size() > MAX_ROWS ? " (" + MAX_ROWS + " of " + rows.size() + ")" : "";
            List<List<String>> clipped = rows.stream()
                    .limit(MAX_ROWS)
                    .map(row -> row.stream().map(cell -> clip(cell, MAX_VALUE)).toList())
                    .toList();
            tables.add(new Alert.Table(clip(caption, MAX_VALUE) + shown, columns, clipped));
        }
        return this;
    }

    /** Names the tasks, instances or baselines that wait for this. */
    public AlertBuilder heldUp(Collection<String> names) {
        names.stream().limit(MAX_HELD_UP).forEach(heldUp::add);
        if (names.size() > MAX_HELD_UP) {
            heldUp.add("and " + (names.size() - MAX_HELD_UP) + " more");
        }
        return this;
    }

    public AlertBuilder command(String purpose, String... arguments) {
        return command(new Alert.Command(purpose, List.of(arguments)));
    }

    public AlertBuilder command(Alert.Command command) {
        commands.add(command);
        return this;
    }

    /** Puts them before the usual commands. */
    public AlertBuilder commandsFirst(List<Alert.Command> preferred) {
        commands.addAll(0, preferred);
        return this;
    }

    /** Drops the usual commands, where those would not help. */
    public AlertBuilder withoutCommands() {
        commands.clear();
        return this;
    }

    public AlertBuilder page(String path) {
        page = path;
        return this;
    }

    public AlertBuilder parts(Collection<Alert> alerts) {
        parts.addAll(alerts);
        return this;
    }

    public Alert build() {
        return new Alert(
                id,
                kind,
                key,
                title,
                task,
                bizdate,
                slot,
                incident,
                List.copyOf(causes),
                batch,
                List.copyOf(owners),
                summary,
                facts,
                tables,
                heldUp,
                commands,
                page,
                parts);
    }

    /** PostgreSQL stores neither NUL nor half a surrogate pair, and refusing the alert would undo its transaction. */
    private static String clip(String text, int length) {
        return StringUtils.abbreviate(text, "…", length).replaceAll("[\\x00\\p{Cs}]", "\uFFFD");
    }
}
