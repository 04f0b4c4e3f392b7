package dev.daybreak.app.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Suppliers;
import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** One test's turn at headless Chromium, which is started once for all tests. Closing it ends the turn. */
public record Browser(ChromeDriver driver) implements AutoCloseable {
    private static final Semaphore TURN = new Semaphore(1, true);
    private static final Supplier<ChromeDriver> CHROMIUM = Suppliers.memoize(Browser::launch);

    /** A wide window on the home page, signed in to act. Skips the calling test where there is no Chromium. */
    public static Browser shared(Served served) {
        var browser = new Browser(CHROMIUM.get());
        TURN.acquireUninterruptibly();
        try {
            browser.forgetCookies();
            browser.resize(1280, 900);
            browser.complaints();
            browser.driver.get(served.url() + "/login?token=" + served.token());
            return browser;
        } catch (RuntimeException e) {
            TURN.release();
            throw e;
        }
    }

    private static ChromeDriver launch() {
        Optional<File> browser = onPath("chromium", "chromium-browser", "google-chrome");
        Optional<File> chromedriver = onPath("chromedriver");
        assumeTrue(
                browser.isPresent() && chromedriver.isPresent(),
                "the browser tests need chromium and chromedriver on the PATH");
        var options = new ChromeOptions()
                .setBinary(browser.get())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--window-size=1280,900")
                // It has nothing to fetch but the server under test.
                .addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        var service = new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver.get())
                .build();
        var driver = new ChromeDriver(service, options);
        Runtime.getRuntime().addShutdownHook(new Thread(driver::quit));
        return driver;
    }

    public WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** Follows a link, once the page has one with this text. */
    public void follow(String text) {
        eventually(() -> driver.findElement(By.linkText(text)).click());
    }

    public void click(String selector) {
        eventually(() -> find(selector).click());
    }

    public void type(String selector, CharSequence keys) {
        eventually(() -> find(selector).sendKeys(keys));
    }

    /** Waits without reloading, so what it sees is what the page has fetched by itself. */
    public void sees(String selector, String text) {
        eventually(() -> assertThat(find(selector).getText()).containsIgnoringWhitespaces(text));
    }

    public void eventually(ThrowingRunnable check) {
        await().atMost(Served.PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .ignoreExceptionsMatching(
                        e -> e instanceof NoSuchElementException || e instanceof StaleElementReferenceException)
                .untilAsserted(check);
    }

    /** Script errors, failed loads and breaches of the content security policy, since the last call. */
    public List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    /** How many pixels the page is wider than the window. */
    public long overflow() {
        return (Long) driver.executeScript(
                "const page = document.documentElement; return page.scrollWidth - page.clientWidth");
    }

    public void forgetCookies() {
        driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
    }

    public void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    private static Optional<File> onPath(String... names) {
        return Stream.of(names)
                .flatMap(name -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst();
    }

    @Override
    public void close() {
        try {
            // A page that is left open would go on asking its server for updates.
            driver.get("about:blank");
        } finally {
            TURN.release();
        }
    }
}
