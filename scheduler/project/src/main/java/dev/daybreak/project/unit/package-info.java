/** The files under {@code tests/}, each of which gives a task some rows and says what it should make of them. */
@NullMarked
package dev.daybreak.project.unit;

import org.jspecify.annotations.NullMarked;
