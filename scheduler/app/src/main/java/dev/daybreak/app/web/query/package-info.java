/** The routes that run a reader's query or download a table, and the formats in which they answer. */
@NullMarked
package dev.daybreak.app.web.query;

import org.jspecify.annotations.NullMarked;
