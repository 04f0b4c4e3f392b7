package dev.daybreak.scheduler.instance;

import dev.daybreak.sql.table.PartitionFilter;
import java.util.Optional;

/**
 * Where one UNLOAD goes.
 *
 * @param target the file, or the connection and its table
 * @param replaced the rows that it replaces there, with columns in the place of partition keys; empty for an append
 * @param overtaken whether a later instance is known to have delivered there under 0.1.0
 */
public record Export(String target, Optional<PartitionFilter> replaced, boolean overtaken) {}
