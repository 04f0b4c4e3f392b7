package dev.daybreak.dqc.measure;

import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.rule.CheckSuite;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDate;

/**
 * What is being checked: one table in one run of its task, with its rules and the facts about that task. The scheduler
 * implements it, so that this module need not know about projects or instances.
 */
public interface Subject {

    TableName table();

    /** The table's name with any variables still in it, so that a dated table has one history. */
    String historyName();

    CheckSuite suite();

    Cycle cycle();

    /** The project's calendar; {@link Holidays#NONE} if it has no list of holidays. */
    Holidays holidays();

    /** The partitions that belong to this run; {@link PartitionFilter#ALL} if the task does not say. */
    PartitionFilter partitions();

    /** Whether the task has one run a bizdate, so that a date's partitions are what that run wrote. */
    boolean runsOnceADay();

    /** Whether each bizdate has a table of its own, as with {@code orders_${bizdate}}. */
    boolean hasDatedName();

    /** Whether no other task writes the table. */
    boolean isOnlyWriter();

    /** Whether the run reads partitions that it also writes, as UPDATE, DELETE and MERGE do. */
    boolean editsStoredRows();

    /** The variables of this run, or of the one at the same time on an earlier bizdate. */
    Binding bindingOn(LocalDate bizdate);
}
