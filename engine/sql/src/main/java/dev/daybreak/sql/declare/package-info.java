/**
 * Decides what an edited CREATE statement means for a table or view that already exists: nothing, a change that is
 * applied, or a refusal with the statements that would mend it. Runs and validation both ask this package, so they
 * agree. A <i>declarer</i> is a place that holds such a statement: a task's script, or the {@code ddl/} folder.
 */
@NullMarked
package dev.daybreak.sql.declare;

import org.jspecify.annotations.NullMarked;
