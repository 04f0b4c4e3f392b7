/** Which dates are worked, for the checks and the schedules that tell them from days off. */
@NullMarked
package dev.daybreak.dqc.calendar;

import org.jspecify.annotations.NullMarked;
