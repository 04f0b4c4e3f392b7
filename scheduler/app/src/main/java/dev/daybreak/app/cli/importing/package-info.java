/**
 * The {@code import} command, which makes a project from the export of a DataWorks workspace. The package
 * {@code export} reads the export, {@code convert} turns its nodes (DataWorks' word for tasks) into tasks, {@code sync}
 * translates its Data Integration jobs, and {@code report} lists what did not carry over.
 */
@NullMarked
package dev.daybreak.app.cli.importing;

import org.jspecify.annotations.NullMarked;
