package dev.daybreak.app.web;

import dev.daybreak.app.web.action.ActionRoutes;
import dev.daybreak.app.web.action.RequestRoutes;
import dev.daybreak.app.web.action.ResumeRoutes;
import dev.daybreak.app.web.api.ReadApi;
import dev.daybreak.app.web.editor.EditorRoutes;
import dev.daybreak.app.web.graph.GraphRoutes;
import dev.daybreak.app.web.graph.TimelineRoutes;
import dev.daybreak.app.web.history.HistoryRoutes;
import dev.daybreak.app.web.home.CauseRoutes;
import dev.daybreak.app.web.home.GroupRerunRoutes;
import dev.daybreak.app.web.home.HomeRoutes;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.iceberg.IcebergRoutes;
import dev.daybreak.app.web.monitor.MonitorRoutes;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.app.web.query.QueryLogRoutes;
import dev.daybreak.app.web.query.QueryRoutes;
import dev.daybreak.app.web.security.Credentials;
import dev.daybreak.app.web.security.Guard;
import dev.daybreak.app.web.security.LoginRoutes;
import dev.daybreak.app.web.security.Tokens;
import dev.daybreak.app.web.table.TableRoutes;
import dev.daybreak.app.web.task.InstanceRoutes;
import dev.daybreak.app.web.task.TaskRoutes;
import dev.daybreak.scheduler.reader.ReaderQueries;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Header;
import io.javalin.http.staticfiles.Location;
import io.javalin.router.Endpoint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Serves the status page, the API, the Iceberg catalog and the probes. */
public final class WebServer implements AutoCloseable {
    private static final int FEWEST_THREADS = 3;
    /** Well below the state database's pool, so that readers cannot starve the scheduler of connections. */
    private static final int MOST_THREADS = 10;

    private final Javalin javalin;
    private final ReaderQueries queries;
    private final URI url;
    private final Tokens tokens;

    private WebServer(Javalin javalin, ReaderQueries queries, URI url, Tokens tokens) {
        this.queries = queries;
        this.javalin = javalin;
        this.url = url;
        this.tokens = tokens;
    }

    public static WebServer start(Listener listener, Backend backend, Tokens tokens) {
        Supplier<URI> baseUrl = () -> backend.config().baseUrl();
        var credentials = new Credentials(tokens, baseUrl, backend.clock());
        var guard = new Guard(credentials, listener.exposure(), baseUrl);
        var queries = new ReaderQueries(backend::project, backend.warehouse(), backend.engines(), backend.queryLog());
        Javalin javalin = Javalin.start(config -> {
            configure(config, listener);
            route(config.routes, backend, guard, credentials, queries);
        });
        return new WebServer(javalin, queries, listener.url(), tokens);
    }

    /** Opening it signs a browser in to act. */
    public String actingLink() {
        return url + "/login?token=" + tokens.operator().reveal();
    }

    /** Every route that a client can ask for. */
    List<Endpoint> endpoints() {
        return javalin.unsafe.internalRouter.allHttpHandlers().stream()
                .map(parsed -> parsed.endpoint)
                .filter(endpoint -> endpoint.method.isHttpMethod())
                .toList();
    }

    private static void route(
            RoutesConfig routes, Backend backend, Guard guard, Credentials credentials, ReaderQueries queries) {
        var pages = new Pages(backend, credentials::access);
        routes.before(guard::check);
        new ErrorResponses(pages).addTo(routes);
        new LoginRoutes(credentials, pages).addTo(routes);
        new HomeRoutes(backend, pages).addTo(routes);
        new CauseRoutes(backend, pages).addTo(routes);
        new GroupRerunRoutes(backend, pages).addTo(routes);
        // Before the instance's page, which would take "pause" for a bizdate.
        new ActionRoutes(backend, pages).addTo(routes);
        new RequestRoutes(backend, pages).addTo(routes);
        new ResumeRoutes(backend, pages).addTo(routes);
        new TaskRoutes(backend, pages).addTo(routes);
        new InstanceRoutes(backend, pages).addTo(routes);
        new GraphRoutes(backend, pages).addTo(routes);
        new TimelineRoutes(backend, pages).addTo(routes);
        new EditorRoutes(backend, pages).addTo(routes);
        new TableRoutes(backend, pages, queries).addTo(routes);
        new QueryRoutes(backend, queries).addTo(routes);
        new HistoryRoutes(backend, pages).addTo(routes);
        new QueryLogRoutes(backend, pages).addTo(routes);
        new ReadApi(backend).addTo(routes);
        new IcebergRoutes(backend).addTo(routes);
        new MonitorRoutes(backend).addTo(routes);
    }

    private static void configure(JavalinConfig config, Listener listener) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.http.maxRequestSize = Guard.LARGEST_QUERY_BODY;
        config.http.prefer405over404 = true;
        var threads = new QueuedThreadPool(MOST_THREADS, FEWEST_THREADS);
        threads.setName("web");
        threads.setReservedThreads(0);
        config.jetty.threadPool = threads;
        config.jetty.addConnector((server, http) -> connector(server, http, listener));
        config.staticFiles.add(assets -> {
            assets.hostedPath = "/assets";
            assets.directory = "/dev/daybreak/app/web/assets";
            assets.location = Location.CLASSPATH;
            assets.headers = Map.of(Header.CACHE_CONTROL, "no-cache");
        });
    }

    private static ServerConnector connector(Server server, HttpConfiguration http, Listener listener) {
        http.setSendServerVersion(false);
        var connector = new ServerConnector(server, 1, 1, new HttpConnectionFactory(http));
        try {
            connector.open(listener.channel());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return connector;
    }

    @Override
    public void close() {
        try (queries) {
            javalin.stop();
        }
    }
}
