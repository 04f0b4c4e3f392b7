/** A column's page: where its values come from and go, and how they have drifted from run to run. */
@NullMarked
package dev.daybreak.app.web.table.column;

import org.jspecify.annotations.NullMarked;
