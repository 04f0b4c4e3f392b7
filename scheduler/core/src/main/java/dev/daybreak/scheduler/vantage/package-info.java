/**
 * Makes an attempt see the world as of its date. It shows the versions of tables that the daily run would have found,
 * takes back what the instance added before, and refuses a run whose inputs are not whole. It writes no state.
 * {@link dev.daybreak.scheduler.vantage.DateVantage} is the way in.
 */
@NullMarked
package dev.daybreak.scheduler.vantage;

import org.jspecify.annotations.NullMarked;
