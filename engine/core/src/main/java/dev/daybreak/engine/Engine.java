package dev.daybreak.engine;

/**
 * A compute engine, such as DuckDB or Spark, which runs queries over Parquet files. An engine knows no catalog and
 * commits nothing, so the same code checks and publishes the output of every engine.
 */
public interface Engine extends AutoCloseable {
    /** A session for one attempt. Safe to call from several threads. */
    EngineSession open();

    @Override
    void close();

    /** How {@link Engines} finds an engine. Loading a provider must be cheap. */
    interface Provider {
        /** As users spell it in {@code --@engine}. */
        String name();

        Engine start(EngineConfig config);
    }
}
