/**
 * A baseline is a promise that some tasks finish by a time of day. This package predicts when they will finish, and
 * alerts while there is still time to act.
 */
@NullMarked
package dev.daybreak.scheduler.baseline;

import org.jspecify.annotations.NullMarked;
