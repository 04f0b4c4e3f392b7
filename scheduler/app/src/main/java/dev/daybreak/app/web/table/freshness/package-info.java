/** Tells whether a table is up to date, by comparing what its writers' schedules call for with what they published. */
@NullMarked
package dev.daybreak.app.web.table.freshness;

import org.jspecify.annotations.NullMarked;
