/** What every process that runs users' code shares, be it a task or a function: its environment and its end. */
@NullMarked
package dev.daybreak.engine.process;

import org.jspecify.annotations.NullMarked;
