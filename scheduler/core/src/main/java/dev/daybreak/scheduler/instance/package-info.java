/** An instance, its attempts and their outcomes as plain values. Each state and ending carries its own traits. */
@NullMarked
package dev.daybreak.scheduler.instance;

import org.jspecify.annotations.NullMarked;
