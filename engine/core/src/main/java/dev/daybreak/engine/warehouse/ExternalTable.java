package dev.daybreak.engine.warehouse;

import dev.daybreak.sql.plan.FileLayout;
import dev.daybreak.sql.table.TableSchema;

/** A table whose rows are read from files outside the warehouse each time it is used. */
public record ExternalTable(TableSchema schema, FileLayout files) {}
