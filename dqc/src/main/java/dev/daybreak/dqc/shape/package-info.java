/**
 * Summarises a table's rows as a <em>shape</em>: a small description of each column, such as its share of NULLs, its
 * common values and the spread of its numbers. Drift checks compare a run's shape with those of earlier days. A shape
 * does not depend on the order of the rows.
 */
@NullMarked
package dev.daybreak.dqc.shape;

import org.jspecify.annotations.NullMarked;
