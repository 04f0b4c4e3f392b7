package dev.daybreak.sql.declare;

import dev.daybreak.sql.table.TableSchema;
import java.util.List;
import java.util.Map;

/**
 * How a stored table differs from what a changed declaration asks for.
 *
 * @param wanted the stored table with the declaration's changes
 * @param renamed from old name to new, the columns that seem to be the same under another name
 * @param objections the changes that are not made without being asked for, in words; if none, all can be applied
 * @param needsCopy whether some change is beyond ALTER
 */
record TableDrift(
        TableSchema stored,
        TableSchema wanted,
        Map<String, String> renamed,
        List<String> objections,
        boolean needsCopy) {}
