package dev.daybreak.dqc.judge;

import dev.daybreak.dqc.rule.Level;

/** How a rule came out, from best to worst. */
public enum Verdict {
    PASS,
    /** There is nothing to compare with yet. The data is published. */
    NO_HISTORY,
    WARN,
    /** The metric could not be measured. The data is held if the rule can block. */
    ERROR,
    BLOCK;

    public static Verdict breaking(Level level) {
        return level == Level.BLOCK ? BLOCK : WARN;
    }

    /** Whether it keeps the data from being published, as the verdict of a rule that can at worst reach this level. */
    public boolean holdsAt(Level level) {
        return this == BLOCK || (this == ERROR && level == Level.BLOCK);
    }

    /** Whether somebody should look at it. */
    public boolean isProblem() {
        return this != PASS && this != NO_HISTORY;
    }
}
