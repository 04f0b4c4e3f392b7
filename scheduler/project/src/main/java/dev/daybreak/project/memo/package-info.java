/** What {@code validate} remembers about each script between runs, and the file in which it does. */
@NullMarked
package dev.daybreak.project.memo;

import org.jspecify.annotations.NullMarked;
