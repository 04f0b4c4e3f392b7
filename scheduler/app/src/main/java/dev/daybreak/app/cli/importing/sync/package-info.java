/**
 * Translates the sync jobs of DataWorks' Data Integration into LOAD and UNLOAD statements. A job that cannot be
 * translated exactly is reported as not importable, since a near match could copy the wrong rows.
 */
@NullMarked
package dev.daybreak.app.cli.importing.sync;

import org.jspecify.annotations.NullMarked;
