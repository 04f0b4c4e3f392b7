/**
 * Makes an attempt see the tables as of its own date, so that a late run or a rerun gives the result that the daily run
 * should have given. It shows the versions of tables that the daily run would have found, takes back the rows that the
 * instance added before, and refuses a run whose input has a <em>hole</em>: data that some instance owes and has not
 * published. It writes no state. Start reading at {@link dev.daybreak.scheduler.vantage.DateVantage}.
 */
@NullMarked
package dev.daybreak.scheduler.vantage;

import org.jspecify.annotations.NullMarked;
