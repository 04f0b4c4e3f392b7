/** What all benchmarks share: their surroundings, and the ways to time and to measure. */
@NullMarked
package dev.daybreak.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
