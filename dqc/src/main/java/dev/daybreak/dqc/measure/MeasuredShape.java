package dev.daybreak.dqc.measure;

import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.shape.TableShape;

/**
 * The shape of one run's rows, to be kept as a reference for later ones.
 *
 * @param table the table's name with any variables still in it, so that a dated table has one history
 */
public record MeasuredShape(String table, Cycle cycle, TableShape shape) {}
