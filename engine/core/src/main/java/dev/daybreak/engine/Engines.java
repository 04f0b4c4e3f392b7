package dev.daybreak.engine;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The engines of one project, each started when it is first needed. Safe to share between threads. */
public final class Engines implements AutoCloseable {
    /** The engine that runs inside this process. It is the default, and does all loading and unloading. */
    public static final String DUCKDB = "duckdb";

    private final EngineConfig config;
    private final Map<String, Engine> started = new ConcurrentHashMap<>();

    public Engines(EngineConfig config) {
        this.config = config;
    }

    /** Engines whose DuckDB is one that has been started already. */
    public static Engines withDuckDb(EngineConfig config, Engine duckDb) {
        var engines = new Engines(config);
        engines.started.put(DUCKDB, duckDb);
        return engines;
    }

    public EngineConfig config() {
        return config;
    }

    public Engine get(String name) {
        Engine.Provider provider = Providers.named(name.toLowerCase(Locale.ROOT));
        return started.computeIfAbsent(provider.name(), unused -> provider.start(config));
    }

    @Override
    public void close() {
        started.values().forEach(Engine::close);
        started.clear();
    }
}
