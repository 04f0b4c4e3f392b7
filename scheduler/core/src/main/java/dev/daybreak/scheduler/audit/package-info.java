/** Who did what by hand, and why. This package alone writes {@code audit_entry} and {@code query_entry}. */
@NullMarked
package dev.daybreak.scheduler.audit;

import org.jspecify.annotations.NullMarked;
