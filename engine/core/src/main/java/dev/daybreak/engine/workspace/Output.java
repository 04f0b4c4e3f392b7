package dev.daybreak.engine.workspace;

import dev.daybreak.sql.table.TableSchema;

/** What an attempt has staged for one table. After INSERT INTO these are the added rows alone. */
public record Output(TableSchema table, long rows) {}
