@NullMarked
package dev.daybreak.app.web.table.column;

import org.jspecify.annotations.NullMarked;
