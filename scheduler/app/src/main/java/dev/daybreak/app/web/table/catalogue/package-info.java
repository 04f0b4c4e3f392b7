/** The searchable list of all tables and views, whether published, declared or only named by a script. */
@NullMarked
package dev.daybreak.app.web.table.catalogue;

import org.jspecify.annotations.NullMarked;
