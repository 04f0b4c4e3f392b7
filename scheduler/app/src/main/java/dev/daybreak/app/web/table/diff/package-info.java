@NullMarked
package dev.daybreak.app.web.table.diff;

import org.jspecify.annotations.NullMarked;
