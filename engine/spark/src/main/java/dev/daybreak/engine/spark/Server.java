package dev.daybreak.engine.spark;

import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.apache.spark.sql.connect.SparkSession;
import org.apache.spark.sql.connect.client.RetryPolicy;
import org.apache.spark.sql.connect.client.SparkConnectClient;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** A Spark Connect server. Messages name its host and port, never the token that its address may hold. */
final class Server {
    static {
        // From Java 25 on, Netty leaves sun.misc.Unsafe alone unless told otherwise, and Arrow cannot work without it.
        System.getProperties().putIfAbsent("org.sparkproject.io.netty.noUnsafe", "false");
    }

    private final String remote;
    private final String address;
    private final Duration patience;

    /** @param patience how long it may leave a simple question unanswered before it counts as gone */
    Server(String remote, Duration patience) {
        this.remote = remote;
        this.patience = patience;
        try {
            SparkConnectClient.Builder client =
                    ClientThreads.supply(this::client).join();
            address = client.host() + ":" + client.port();
        } catch (CompletionException e) {
            if (!(e.getCause() instanceof IllegalArgumentException)) {
                throw e;
            }
            // The cause is left out because it quotes the address.
            throw new DaybreakException(
                    ErrorCode.INVALID_CONFIG,
                    "spark.remote must look like sc://HOST:15002 or sc://HOST:443/;token=...");
        }
    }

    /** A session of its own, so that no setting or view reaches another task. It connects when first used. */
    SparkSession newSession() {
        try {
            return ClientThreads.supply(() ->
                            SparkSession.builder().client(client().build()).create())
                    .join();
        } catch (CompletionException e) {
            if (!(e.getCause() instanceof LinkageError)) {
                throw e;
            }
            throw new DaybreakException(
                    ErrorCode.UNSUPPORTED,
                    "Spark's client cannot start on this Java "
                            + Runtime.version().feature()
                            + "; it needs sun.misc.Unsafe, so remove any option that denies that, or set JAVA_HOME"
                            + " to Java 17 or 21",
                    e);
        }
    }

    Duration patience() {
        return patience;
    }

    /** A fault that is not the script's, so that a later attempt may succeed. */
    DaybreakException failure(String what, @Nullable Throwable cause) {
        String message = "Spark at " + address + " " + what;
        return cause == null
                ? new DaybreakException(ErrorCode.ENGINE_FAILURE, message)
                : new DaybreakException(ErrorCode.ENGINE_FAILURE, message, cause);
    }

    /** The client would retry a dead server for ten minutes. Retrying is the scheduler's job, and it tells people. */
    private SparkConnectClient.Builder client() {
        return SparkConnectClient.builder()
                .connectionString(remote)
                .userAgent("daybreak")
                .retryPolicy(
                        CollectionConverters.asScala(List.<RetryPolicy>of()).toList());
    }
}
