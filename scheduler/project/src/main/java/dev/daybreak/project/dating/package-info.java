/** How a project's scripts and partitions depend on the date. It needs no database. */
@NullMarked
package dev.daybreak.project.dating;

import org.jspecify.annotations.NullMarked;
