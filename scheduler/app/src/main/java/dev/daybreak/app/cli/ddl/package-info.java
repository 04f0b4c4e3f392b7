/**
 * The {@code ddl} commands, which write CREATE statements for the user, from a source or from how scripts use a table.
 */
@NullMarked
package dev.daybreak.app.cli.ddl;

import org.jspecify.annotations.NullMarked;
