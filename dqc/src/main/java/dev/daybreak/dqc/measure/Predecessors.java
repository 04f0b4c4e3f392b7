package dev.daybreak.dqc.measure;

/**
 * The task's runs for earlier dates that are under way beside this one, as in a backfill. A check that compares with
 * earlier days waits for them, so that its verdict does not depend on which run finishes first.
 */
public interface Predecessors {
    Predecessors NONE = new Predecessors() {
        @Override
        public int underWay() {
            return 0;
        }

        @Override
        public void await() {}
    };

    int underWay();

    /** Returns when they have ended. */
    void await();
}
