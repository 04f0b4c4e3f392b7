package dev.daybreak.sql.advice;

import static java.util.stream.Collectors.toSet;

import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.prune.Pruning;
import dev.daybreak.sql.syntax.Children;
import dev.daybreak.sql.syntax.Command;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.QueryBody;
import dev.daybreak.sql.syntax.TableExpression;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableSchema;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Warns of a read that takes every partition of a table, or that reaches further back than the table's LIFECYCLE keeps.
 */
final class ScanAdvice {
    private static final Pattern DATE = Pattern.compile("(\\d{4})-?(\\d\\d)-?(\\d\\d)");
    private static final Pattern DATE_KEY = Pattern.compile("(.*_)?(ds|dt|pt|day)|.*date");

    private ScanAdvice() {}

    static Stream<Problem> find(InspectedStatement subject) {
        if (subject.statement() instanceof Command.Read || subject.statement() instanceof Definition.CreateView) {
            return Stream.of();
        }
        if (subject.plan() instanceof Plan.Unchecked) {
            return neverFiltered(subject);
        }
        List<Problem> problems = new ArrayList<>();
        for (Relation relation : subject.plan().relations()) {
            List<Relation.Scan> scans = Trees.scans(relation).stream()
                    .filter(scan ->
                            scan.table().isPartitioned() && scan.position().isKnown())
                    .toList();
            if (!scans.isEmpty()) {
                Pruning pruning = Pruning.of(relation);
                for (Relation.Scan scan : scans) {
                    (pruning.isFiltered(scan)
                                    ? expired(subject, scan, pruning.partitions(scan))
                                    : fullScan(subject, scan.table(), scan.position()))
                            .ifPresent(problems::add);
                }
            }
        }
        return problems.stream();
    }

    /** Without a plan, a full scan is certain only if no condition so much as names a partition key. */
    private static Stream<Problem> neverFiltered(InspectedStatement subject) {
        if (subject.statement() instanceof Command.AssignTable) {
            return Stream.of();
        }
        Set<String> tested = Stream.concat(
                        subject.all(QueryBody.Select.class).flatMap(select -> Stream.ofNullable(select.where())),
                        subject.all(TableExpression.Join.class).flatMap(join -> Stream.ofNullable(join.on())))
                .flatMap(condition -> Children.own(condition, Expression.Column.class).stream())
                .map(column -> column.last().value())
                .collect(toSet());
        return subject.all(TableExpression.Table.class)
                .flatMap(table -> subject
                        .schema(table)
                        .filter(TableSchema::isPartitioned)
                        .filter(schema ->
                                schema.partitionColumns().stream().noneMatch(key -> tested.contains(key.name())))
                        .flatMap(schema -> fullScan(subject, schema, table.position()))
                        .stream());
    }

    private static Optional<Problem> fullScan(InspectedStatement subject, TableSchema table, Position position) {
        if (subject.settings().asksForFullScan() || subject.isFresh(table.name())) {
            return Optional.empty();
        }
        String message = "this reads every partition of %s, which grows every day and which MaxCompute refuses;"
                + " filter it with %s, or SET odps.sql.allow.fullscan=true if you mean it";
        String filter = dateKey(table).map(key -> key + " = '${bizdate}'").orElse("a condition on " + firstKey(table));
        return Optional.of(
                warning(subject, position, Advice.NO_PARTITION_FILTER, message.formatted(table.name(), filter)));
    }

    private static Optional<Problem> expired(
            InspectedStatement subject, Relation.Scan scan, PartitionFilter partitions) {
        TableSchema table = scan.table();
        if (table.lifecycleDays().isEmpty() || subject.isFresh(table.name())) {
            return Optional.empty();
        }
        int kept = table.lifecycleDays().getAsInt();
        return partitions.alternatives().stream()
                .flatMap(alternative ->
                        firstDay(subject, alternative, dateKey(table).orElse(firstKey(table))).stream())
                .min(Comparator.naturalOrder())
                .map(first -> ChronoUnit.DAYS.between(first, subject.task().bizdate()) + 1)
                .filter(days -> days > kept)
                .map(days -> warning(
                        subject,
                        scan.position(),
                        Advice.READS_EXPIRED,
                        ("this needs %d days of %s, whose LIFECYCLE keeps %d, so MaxCompute would miss the oldest in silence;"
                                        + " read fewer, or ALTER TABLE %s SET LIFECYCLE %d")
                                .formatted(days, table.name(), kept, table.name(), days)));
    }

    /** A date that is written out is left alone: its distance from the bizdate says nothing of its last write. */
    private static Optional<LocalDate> firstDay(
            InspectedStatement subject, PartitionFilter.Alternative alternative, String key) {
        String written = subject.statement().span().written();
        return alternative.conditions().stream()
                .filter(condition -> condition.column().equals(key))
                .map(PartitionFilter.Condition::range)
                .flatMap(range -> Optional.ofNullable(range.low())
                        .filter(low -> !written.contains(low))
                        .flatMap(ScanAdvice::date)
                        .map(day -> range.lowIncluded() ? day : day.plusDays(1))
                        .stream())
                .max(Comparator.naturalOrder());
    }

    private static Optional<LocalDate> date(String value) {
        Matcher date = DATE.matcher(value);
        try {
            return date.lookingAt()
                    ? Optional.of(LocalDate.of(
                            Integer.parseInt(date.group(1)),
                            Integer.parseInt(date.group(2)),
                            Integer.parseInt(date.group(3))))
                    : Optional.empty();
        } catch (DateTimeException notADate) {
            return Optional.empty();
        }
    }

    private static Optional<String> dateKey(TableSchema table) {
        return table.partitionColumns().stream()
                .map(Column::name)
                .filter(DATE_KEY.asMatchPredicate())
                .findFirst();
    }

    private static String firstKey(TableSchema table) {
        return table.partitionColumns().get(0).name();
    }

    private static Problem warning(InspectedStatement subject, Position position, Advice code, String message) {
        return Problem.warning(subject.statement().span().path(), position, code, message);
    }
}
