package dev.daybreak.sql.print;

import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.table.Column;

/** A column of a table, as one scan reads it. */
public record StoredColumn(Relation.Scan scan, Column column) {}
