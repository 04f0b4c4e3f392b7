/** The page and the API that compare a table with an earlier version, or with rows that a check holds back. */
@NullMarked
package dev.daybreak.app.web.table.diff;

import org.jspecify.annotations.NullMarked;
