/** The page on which people write queries. Its scripts, in {@code assets/query}, run them through the API. */
@NullMarked
package dev.daybreak.app.web.editor;

import org.jspecify.annotations.NullMarked;
