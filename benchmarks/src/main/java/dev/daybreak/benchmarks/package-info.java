/** The benchmark command, which lists the benchmarks and runs those that are named. */
@NullMarked
package dev.daybreak.benchmarks;

import org.jspecify.annotations.NullMarked;
