package dev.daybreak.dqc.drift;

import dev.daybreak.dqc.shape.TableShape;
import java.time.LocalDate;

/**
 * The shape of one day's rows.
 *
 * @param approved whether a person published the day although a check held it, and so vouched for how it looks
 */
public record ShapedDay(LocalDate date, TableShape shape, boolean approved) {}
