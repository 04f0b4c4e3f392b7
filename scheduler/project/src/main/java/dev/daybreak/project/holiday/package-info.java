/** Reads the project's list of holidays, as people type it or spreadsheets save it. */
@NullMarked
package dev.daybreak.project.holiday;

import org.jspecify.annotations.NullMarked;
