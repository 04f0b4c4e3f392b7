package dev.daybreak.engine.spark;

import dev.daybreak.engine.Engine;
import dev.daybreak.engine.EngineSession;
import java.nio.file.Path;

/**
 * The {@link Engine} that runs statements on a Spark Connect server. It keeps no connection: each attempt opens its
 * own, so a restart of the server fails only the attempts that were running.
 */
final class SparkEngine implements Engine {
    private final Server server;
    private final SharedStorage storage;

    SparkEngine(Server server, Path warehouse) {
        this.server = server;
        this.storage = new SharedStorage(server, warehouse);
    }

    @Override
    public EngineSession open() {
        return new ConnectSession(new Connection(server), storage);
    }

    @Override
    public void close() {}
}
