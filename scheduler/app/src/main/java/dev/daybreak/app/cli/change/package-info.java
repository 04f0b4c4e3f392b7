/** The commands that show what an edit does before it is published: try, diff, lineage and test. */
@NullMarked
package dev.daybreak.app.cli.change;

import org.jspecify.annotations.NullMarked;
