/** The speed and memory of loading from files, workbooks, buckets and other databases. */
@NullMarked
package dev.daybreak.benchmarks.load;

import org.jspecify.annotations.NullMarked;
