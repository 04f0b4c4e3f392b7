package dev.daybreak.engine.warehouse;

import dev.daybreak.sql.table.TableName;
import java.util.Set;

/**
 * What others committed between a change set's snapshot and its publication, short of a conflict.
 *
 * @param commit the number that the publication got
 * @param staleReads the tables in which data that was read has changed, other than by a later bizdate
 * @param overtaken the tables in which anything that was read or written has changed; a hold must not be approved then
 */
public record Publication(long commit, Set<TableName> staleReads, Set<TableName> overtaken) {}
