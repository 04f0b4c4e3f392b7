package dev.daybreak.scheduler.vantage;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.daybreak.engine.transfer.file.FileExport;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.resolve.FileLayouts;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.Transfer;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Refuses an UNLOAD to an Excel workbook in which another task writes a different sheet. A task replaces the file as a
 * whole, so the two would erase each other's sheets.
 */
record SharedWorkbooks(Standpoint self) {
    /** This spares most scripts the parsing. */
    private static final Pattern MAY_WRITE_ONE = Pattern.compile("(?is)\\bunload\\b.*(xlsx|excel|sheet)");

    void refuseLosingSheets(List<Statement> script) {
        SetMultimap<String, String> own = sheets(script, self.key());
        if (own.isEmpty()) {
            return;
        }
        for (Task other : self.project().tasks()) {
            if (other.kind() == Task.Kind.SQL
                    && !other.name().equals(self.key().task())
                    && MAY_WRITE_ONE.matcher(other.text()).find()) {
                sheetsOf(other).forEach((file, sheet) -> {
                    if (own.containsKey(file) && own.get(file).stream().noneMatch(sheet::equalsIgnoreCase)) {
                        throw new DaybreakException(
                                ErrorCode.INVALID_STATEMENT,
                                "its UNLOAD replaces all of " + file + ", so the sheet '" + sheet + "' that "
                                        + other.name() + " writes there would be lost; write all sheets in one task");
                    }
                });
            }
        }
    }

    private SetMultimap<String, String> sheetsOf(Task other) {
        InstanceKey key =
                new InstanceKey(other.name(), self.key().bizdate(), self.key().slot());
        try {
            return sheets(self.scriptOf(key), key);
        } catch (DaybreakException faulty) {
            // That task writes nothing, and must not stop this one.
            return LinkedHashMultimap.create();
        }
    }

    /** Their names, by workbook. */
    private static SetMultimap<String, String> sheets(List<Statement> script, InstanceKey instance) {
        SetMultimap<String, String> sheets = LinkedHashMultimap.create();
        for (Statement statement : script) {
            if (statement instanceof Transfer.UnloadFiles unload) {
                try {
                    FileExport.sheetOf(FileLayouts.of(unload.location(), unload.format(), List.of()))
                            .ifPresent(sheet -> sheets.put(Exports.fileOf(unload, instance), sheet));
                } catch (DaybreakException e) {
                    throw e.locatedAt(unload.span().path(), unload.position());
                }
            }
        }
        return sheets;
    }
}
