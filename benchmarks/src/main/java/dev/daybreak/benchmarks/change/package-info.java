/** What it costs to see a change before it is published. */
@NullMarked
package dev.daybreak.benchmarks.change;

import org.jspecify.annotations.NullMarked;
