/** Sorts what needs a person into causes, and puts first the one that matters most. */
@NullMarked
package dev.daybreak.scheduler.triage;

import org.jspecify.annotations.NullMarked;
