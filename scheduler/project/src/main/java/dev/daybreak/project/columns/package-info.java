/** The way of each column through a project, and the columns that each task reads. */
@NullMarked
package dev.daybreak.project.columns;

import org.jspecify.annotations.NullMarked;
