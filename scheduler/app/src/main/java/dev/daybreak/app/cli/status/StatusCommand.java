package dev.daybreak.app.cli.status;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.daybreak.app.cli.DateOptions;
import dev.daybreak.app.cli.DateRange;
import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.FormatOption;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.ProjectState;
import dev.daybreak.app.cli.Services;
import dev.daybreak.app.cli.Subcommand;
import dev.daybreak.app.cli.output.TextTable;
import dev.daybreak.app.json.InstanceJson;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.sql.format.EnumNames;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "status", description = "Show instances and why they wait; by default, of the latest date.")
public final class StatusCommand implements Subcommand {
    private static final DateTimeFormatter SCHEDULED = DateTimeFormatter.ofPattern("MM-dd HH:mm", Locale.ROOT);

    @Parameters(paramLabel = "TASK", description = "Names or globs; by default all.")
    private List<String> tasks = new ArrayList<>();

    @Mixin
    private DateOptions dates = new DateOptions();

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    public Exit run(Invocation invocation) {
        Optional<DateRange> range = dates.range();
        try (Services services = Services.open(invocation)) {
            ProjectState state = ProjectState.open(invocation, services);
            List<String> names = state.taskNames(tasks);
            List<InstanceView> instances = List.of();
            if (services.hasState()) {
                var queries = state.instances();
                instances = range.or(() -> queries.latestBizdate().map(DateRange::of))
                        .map(days -> queries.between(names, days.from(), days.to()))
                        .orElse(List.of());
            }
            ZoneId zone = services.config().timezone();
            if (format.isJson()) {
                invocation.out().println(InstanceJson.document(instances, zone));
            } else if (instances.isEmpty()) {
                invocation
                        .err()
                        .println("No instances"
                                + range.map(days -> " for " + days).orElse(" yet") + ".");
            } else {
                table(instances, zone).printTo(invocation.out());
                invocation.out().println(tally(instances));
                suggestReruns(invocation, instances);
                if (tasks.isEmpty()) {
                    new BaselineReport(invocation, services)
                            .print(instances.get(instances.size() - 1).key().bizdate());
                }
            }
            return Exit.DONE;
        }
    }

    private static void suggestReruns(Invocation invocation, List<InstanceView> instances) {
        suggestRerun(invocation, "stale", keysOf(instances, InstanceView::stale), UnaryOperator.identity());
        suggestRerun(
                invocation,
                "outdated",
                keysOf(instances, InstanceView::outdated),
                resume -> resume.with(Request.Flag.OUTDATED));
    }

    private static List<InstanceKey> keysOf(List<InstanceView> instances, Predicate<InstanceView> wanted) {
        return instances.stream().filter(wanted).map(InstanceView::key).toList();
    }

    /** @param keys in the order of their dates */
    private static void suggestRerun(
            Invocation invocation, String label, List<InstanceKey> keys, UnaryOperator<Request> widen) {
        if (keys.isEmpty()) {
            return;
        }
        String[] names =
                keys.stream().map(InstanceKey::task).distinct().sorted().toArray(String[]::new);
        Request resume = Request.backfill(
                        keys.get(0).bizdate(), keys.get(keys.size() - 1).bizdate(), names)
                .with(Request.Flag.DOWNSTREAM)
                .with(Request.Flag.RESUME);
        invocation
                .out()
                .println(keys.size() + " " + label + "; to rerun: "
                        + invocation.commandLine(widen.apply(resume).arguments()));
    }

    private static TextTable table(List<InstanceView> instances, ZoneId zone) {
        var table = new TextTable("TASK", "BIZDATE", "SCHEDULED", "STATE", "TRIES", "TOOK", "REASON");
        for (InstanceView instance : instances) {
            table.add(
                    instance.key().task(),
                    Bizdates.format(instance.key().bizdate()),
                    SCHEDULED.format(instance.scheduledAt().atZone(zone)),
                    instance.state()
                            + (instance.stale() ? " (stale)" : "")
                            + (instance.outdated() ? " (outdated)" : ""),
                    instance.attempts(),
                    instance.duration().map(Wording::duration).orElse(""),
                    instance.reason());
        }
        return table;
    }

    private static String tally(List<InstanceView> instances) {
        return instances.stream().collect(groupingBy(InstanceView::state, TreeMap::new, counting())).entrySet().stream()
                .map(state -> state.getValue() + " " + EnumNames.lower(state.getKey()))
                .collect(joining(", "));
    }
}
