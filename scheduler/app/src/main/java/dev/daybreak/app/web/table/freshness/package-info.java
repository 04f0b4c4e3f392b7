@NullMarked
package dev.daybreak.app.web.table.freshness;

import org.jspecify.annotations.NullMarked;
