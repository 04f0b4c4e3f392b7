/** What an alert says. */
@NullMarked
package dev.daybreak.scheduler.alert;

import org.jspecify.annotations.NullMarked;
