package dev.daybreak.dqc.measure;

/** The task's runs for earlier dates that are going on beside this one, and whose results it may have to know. */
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
