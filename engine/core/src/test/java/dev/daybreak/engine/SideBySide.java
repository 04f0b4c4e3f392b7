package dev.daybreak.engine;

import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Keeps test classes that run at the same time from failing each other. Awaitility would fail whichever test is waiting
 * when any thread of the JVM dies, and some tests make a thread die on purpose. JUnit finds this class as a service.
 */
public final class SideBySide implements BeforeAllCallback {
    @Override
    public void beforeAll(ExtensionContext context) {
        Awaitility.doNotCatchUncaughtExceptionsByDefault();
    }
}
