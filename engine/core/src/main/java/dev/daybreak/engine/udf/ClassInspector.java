package dev.daybreak.engine.udf;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Finds out the kind and the signatures of users' Java functions, in a helper process. Inspecting a class runs none of
 * its code, so one process can serve all functions, which saves starting Java for each. The process ends a few seconds
 * after its last use.
 */
final class ClassInspector {
    private static final Duration KEPT_IDLE = Duration.ofSeconds(3);

    private final Map<Language, WorkerProcess> processes = new HashMap<>();
    private long uses;

    synchronized Worker.Description describe(FunctionCode code, Language java, Limits limits) {
        WorkerProcess process = processes.computeIfAbsent(
                java, absent -> new WorkerProcess(java, "the inspection of Java classes", limits, line -> {}));
        try {
            return new Worker(process, code).load(0);
        } finally {
            if (!process.isAlive()) {
                processes.remove(java);
                process.close();
            }
            long use = ++uses;
            CompletableFuture.delayedExecutor(KEPT_IDLE.toSeconds(), TimeUnit.SECONDS)
                    .execute(() -> endIfLast(use));
        }
    }

    private synchronized void endIfLast(long use) {
        if (use == uses) {
            processes.values().forEach(WorkerProcess::close);
            processes.clear();
        }
    }
}
