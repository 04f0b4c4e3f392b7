package dev.daybreak.scheduler.vantage;

import dev.daybreak.engine.warehouse.StoredTable;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.engine.workspace.Turn;
import dev.daybreak.engine.workspace.Turn.Risk;
import dev.daybreak.project.dating.Timing;
import dev.daybreak.scheduler.instance.InstanceRecord;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.instance.Remedy;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.scheduler.request.InstanceName;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Tells an incremental load about the instance that runs it: its scheduled time, whether it is late or a rerun, and
 * which risks its request permits.
 */
record InstanceTurn(
        Standpoint self,
        Timing timing,
        Optional<InstanceRecord> earlier,
        List<TableWrite> earlierWrites,
        Rewinding rewinding,
        Consumer<String> log)
        implements Turn {

    @Override
    public Optional<LocalDateTime> slot() {
        return Optional.of(self.key().bizdate().plusDays(1).atTime(self.key().slot()));
    }

    @Override
    public Optional<LocalDateTime> missedTime() {
        return timing == Timing.LATE ? Optional.of(self.task().schedule().scheduledTime(self.key())) : Optional.empty();
    }

    @Override
    public boolean hasPublished() {
        return earlier.isPresent();
    }

    @Override
    public boolean ranAhead() {
        return earlier.filter(InstanceRecord::ahead).isPresent();
    }

    @Override
    public void begin(TableName table) {
        if (timing == Timing.AHEAD) {
            throw Refusal.of(
                            "an incremental load cannot run early, since it would take the rows of the runs before it",
                            List.of())
                    .thrown();
        }
        if (self.hasDateInName(table)) {
            throw new DaybreakException(
                    ErrorCode.INVALID_STATEMENT,
                    "each date has a table of its own, so each would load everything; give each a partition of one table");
        }
    }

    @Override
    public void beforeUpsert(WorkingTable table, PartitionFilter partitions) {
        rewinding.update(table, partitions, partitions);
    }

    @Override
    public Optional<StoredTable> published(TableName table) {
        return earlierWrites.stream()
                .filter(write -> write.table().equals(table))
                .flatMap(write -> write.after().stream())
                .findFirst()
                .flatMap(location -> self.warehouse().version(table, location));
    }

    @Override
    public void refuse(Risk risk, String reason) {
        Request.Flag flag = risk == Risk.DOUBLING ? Request.Flag.APPEND_AGAIN : Request.Flag.RELOAD;
        if (!self.has(flag)) {
            String purpose = risk == Risk.DOUBLING ? "Add them all the same" : "Load what the source has now";
            throw Refusal.of(reason, List.of(self.remedies().with(purpose, flag)))
                    .thrown();
        }
    }

    @Override
    public RuntimeException overtaken(String reason) {
        LocalDate day = self.key().bizdate();
        List<LocalTime> at =
                InstanceName.of(self.key(), self.task()).at().stream().toList();
        return Refusal.of(
                        reason,
                        List.of(new Remedy.Mark(
                                "Leave its rows where they are", self.key().task(), day, day, at)))
                .thrown();
    }

    @Override
    public void note(String line) {
        log.accept(line);
    }
}
