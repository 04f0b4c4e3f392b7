package dev.daybreak.scheduler.instance;

import dev.daybreak.sql.table.PartitionFilter;
import java.util.Optional;

/**
 * The destination of one UNLOAD statement, and which rows it replaces there. Destinations are recorded so that a rerun
 * neither repeats an append nor erases what a later instance delivered.
 *
 * @param target the file, or the connection and its table
 * @param replaced the rows that the UNLOAD replaces, as a filter on the target's columns; empty for an append
 * @param overtaken whether a later instance is known to have delivered there under 0.1.0
 */
public record Export(String target, Optional<PartitionFilter> replaced, boolean overtaken) {}
