package dev.daybreak.scheduler.verify;

import static java.util.stream.Collectors.joining;

import dev.daybreak.engine.warehouse.LogEntry;
import dev.daybreak.engine.warehouse.NeededFile;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.TableHistory;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.query.WriteQueries;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.sql.format.SyntaxFormat;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out the commands that mend a damaged file, from who wrote it and what is still kept. */
record Mending(Warehouse warehouse, StateQueries queries) {
    private static final int COMMITS_NAMED = 5;

    List<Alert.Command> of(NeededFile file) {
        return switch (file.use()) {
            case REPLACED -> List.of(command("Do without the replaced version", "verify", "--write-off"));
            case HELD ->
                file.holder().stream()
                        .flatMap(held -> rerun(held.author(), held.bizdate(), true))
                        .toList();
            case PRESENT -> {
                TableName table = file.table().orElseThrow();
                yield file.data().map(data -> List.of(forData(table, data))).orElseGet(() -> forMetadata(table));
            }
        };
    }

    private Alert.Command forData(TableName table, StoredFile file) {
        return writerOf(table, file)
                .map(write -> recompute(queries.requests().runOf(write.instance()), false))
                .orElseGet(() -> command(
                        "No one run can recompute it. To give up its rows", "sql", removal(table, file.partition())));
    }

    /**
     * The instance whose rerun replaces the file without reading it. A file from 0.1.0 is not known by its change, and nor
     * is one that housekeeping has merged; those go only if the partition's last writer overwrites all of it.
     */
    private Optional<TableWrite> writerOf(TableName table, StoredFile file) {
        List<TableWrite> covering =
                queries
                        .writes()
                        .to(table, List.of(file.partition()), Optional.empty(), WriteQueries.NO_REQUEST)
                        .stream()
                        .filter(write -> write.covers(file.partition()) && !write.isAside(file.partition()))
                        .toList();
        Optional<TableWrite> last = covering.stream()
                .max(Comparator.comparingLong(TableWrite::commit)
                        .thenComparing(write -> write.instance().bizdate()));
        return covering.stream()
                .filter(write -> write.change().equals(file.change()) && file.making() != StoredFile.Making.MERGED)
                .findAny()
                .or(() -> last.filter(write -> write.kind() == TableWrite.Kind.REPLACE && !file.isByHand()));
    }

    private List<Alert.Command> forMetadata(TableName table) {
        List<LogEntry> lost = new TableHistory(warehouse, table).sinceLastWholeVersion();
        if (lost.isEmpty()) {
            return List.of(
                    command("No whole version is kept. To give up the table", "sql", "DROP TABLE " + quoted(table)));
        }
        Alert.Command back = command(
                "Go back to its last whole version, which undoes " + undone(lost),
                "restore",
                table.toString(),
                "--before",
                Long.toString(lost.get(0).commit()));
        return Stream.concat(
                        Stream.of(back), lost.stream().flatMap(entry -> rerun(entry.author(), entry.bizdate(), false)))
                .distinct()
                .toList();
    }

    private static String undone(List<LogEntry> lost) {
        List<String> byHand = lost.stream()
                .filter(entry -> entry.bizdate().isEmpty())
                .map(entry -> "commit " + entry.commit() + " (" + entry.summary() + ")")
                .toList();
        return Wording.count(lost.size(), "change")
                + (byHand.isEmpty() ? "" : "; no run repeats " + Wording.list(byHand, COMMITS_NAMED));
    }

    /** Nothing for a change that was made by hand. */
    private Stream<Alert.Command> rerun(String task, Optional<LocalDate> bizdate, boolean held) {
        return bizdate.map(date -> recompute(Request.run(date, task), held)).stream();
    }

    private Alert.Command recompute(Request run, boolean held) {
        return new Alert.Command(
                "Recompute it", queries.requests().asLastComputed(run, held).arguments());
    }

    private static String removal(TableName table, Partition partition) {
        if (partition.equals(Partition.WHOLE_TABLE)) {
            return "TRUNCATE TABLE " + quoted(table);
        }
        return partition.values().entrySet().stream()
                .map(key -> SyntaxFormat.name(key.getKey()) + " = " + SyntaxFormat.string(key.getValue()))
                .collect(joining(", ", "ALTER TABLE " + quoted(table) + " DROP PARTITION (", ")"));
    }

    private static String quoted(TableName table) {
        String name = SyntaxFormat.name(table.name());
        return table.namespace().isEmpty() ? name : SyntaxFormat.name(table.namespace()) + "." + name;
    }

    private static Alert.Command command(String purpose, String... arguments) {
        return new Alert.Command(purpose, List.of(arguments));
    }
}
