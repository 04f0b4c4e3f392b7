/** Digests what decides a task's result, so that an instance can tell whether its task has changed since it ran. */
@NullMarked
package dev.daybreak.project.fingerprint;

import org.jspecify.annotations.NullMarked;
