/**
 * Runs the SQL of people who may only read, such as the users of the query page. Only a few queries run at a time, each
 * has limits on time, memory and disk, and each is entered in the query log.
 */
@NullMarked
package dev.daybreak.scheduler.reader;

import org.jspecify.annotations.NullMarked;
