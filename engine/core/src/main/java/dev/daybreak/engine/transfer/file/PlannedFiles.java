package dev.daybreak.engine.transfer.file;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.engine.transfer.excel.SheetWriter;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.sql.plan.FileLayout;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * The files that one attempt's UNLOADs will write once it is published. It refuses foreseeable faults early, such as
 * two UNLOADs to the same file or too many rows for a workbook, so that they fail the attempt before it publishes
 * anything.
 */
public final class PlannedFiles {
    private final Locations locations;
    private final Optional<String> instance;
    private final ListMultimap<String, FileExport> byPlace = ArrayListMultimap.create();
    private final Map<String, Long> workbookBytes = new HashMap<>();

    /**
     * Starts with no files.
     *
     * @param instance the task instance that runs the statements; empty for statements that are run by hand
     */
    public PlannedFiles(Locations locations, Optional<String> instance) {
        this.locations = locations;
        this.instance = instance;
    }

    /** Names an UNLOAD's file, and refuses one whose rows would take the place of an earlier one's. */
    public FileExport add(FileLayout layout) {
        FileExport export = MaxComputeFiles.addsToFolder(layout)
                ? besideTheOthers(layout)
                : new FileExport(locations, layout, FileExport.usualName(layout));
        requireSoundFormat(export);
        byPlace.get(export.place()).forEach(earlier -> requireOtherSheet(export, earlier));
        byPlace.put(export.place(), export);
        return export;
    }

    /** Refuses rows that a workbook cannot hold. Files of other formats have no limits. */
    public void requireRoom(FileExport export, TableFiles rows, Workbench bench) {
        if (!export.isWorkbook()) {
            return;
        }
        try {
            long bytes = new ExcelContent(export.options()).measure(rows, bench).bytes();
            SheetWriter.requireSmall(workbookBytes.merge(export.place(), bytes, Long::sum));
        } catch (DaybreakException e) {
            throw new DaybreakException(
                    e.problem().code(),
                    "cannot write " + export.location() + ": " + e.problem().message(),
                    e);
        }
    }

    /** A rerun comes to the same names, and so replaces its own objects. A statement by hand is never rerun. */
    private FileExport besideTheOthers(FileLayout layout) {
        String writer = instance.orElseGet(() -> UUID.randomUUID().toString());
        FileExport export = new FileExport(locations, layout, MaxComputeFiles.addedName(layout, writer));
        for (int number = 2; byPlace.containsKey(export.place()); number++) {
            export = new FileExport(locations, layout, MaxComputeFiles.addedName(layout, writer + "." + number));
        }
        return export;
    }

    private static void requireSoundFormat(FileExport export) {
        String location = export.location();
        if (!export.isWorkbook() && export.options().sheet().name().isPresent()) {
            throw Option.SHEET.refusal("is for workbooks; name the file .xlsx, or add STORED AS xlsx");
        }
        if (export.isWorkbook()
                && (export.options().isGzip(location)
                        || location.toLowerCase(Locale.ROOT).endsWith(".xlsm"))) {
            throw new DaybreakException(
                    ErrorCode.UNSUPPORTED, "a workbook is written as .xlsx, without gzip and without macros");
        }
    }

    private static void requireOtherSheet(FileExport export, FileExport earlier) {
        String sheet = export.options().sheet().nameToWrite();
        if (!export.isWorkbook() || !earlier.isWorkbook()) {
            throw lost(export.location(), "a file of its own, or join their queries with UNION ALL");
        }
        if (sheet.equalsIgnoreCase(earlier.options().sheet().nameToWrite())) {
            throw lost("the sheet '" + sheet + "' of " + export.location(), "its own 'sheet'");
        }
    }

    private static DaybreakException lost(String place, String remedy) {
        return new DaybreakException(
                ErrorCode.INVALID_STATEMENT,
                "an earlier UNLOAD writes " + place + " too, and its rows would be lost; give each " + remedy);
    }
}
