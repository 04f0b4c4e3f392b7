/**
 * Keeps the warehouse, the state and the project's own folder from growing without end. It writes the table
 * {@code housekeeping}, and asks the owner of every other table to remove what is old.
 */
@NullMarked
package dev.daybreak.scheduler.housekeeping;

import org.jspecify.annotations.NullMarked;
