@NullMarked
package dev.daybreak.app.web.table.catalogue;

import org.jspecify.annotations.NullMarked;
