/** What an edited CREATE statement means for the table or view that exists. Runs and validation both ask here. */
@NullMarked
package dev.daybreak.sql.declare;

import org.jspecify.annotations.NullMarked;
