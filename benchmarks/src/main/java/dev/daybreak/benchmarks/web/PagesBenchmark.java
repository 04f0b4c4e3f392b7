package dev.daybreak.benchmarks.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.Quantiles;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.Timing;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.scheduler.state.StateDatabase;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Times each status page of a {@link BusyProject}, with a month of history and with a year. One client asks a
 * {@code serve} process for each page many times, with another task or date where the page has one.
 */
public final class PagesBenchmark implements Benchmark {
    private static final int MONTH = 30;
    private static final int WARM_UP = 10;
    private static final Pattern LINK = Pattern.compile("Sign in to act: ((\\S+)/login\\S*)\\s");
    private static final Pattern CAUSE = Pattern.compile("/causes/[\\w-]+");

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(new CookieManager())
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build();

    @Override
    public String name() {
        return "pages";
    }

    @Override
    public String description() {
        return "95th percentile of requests=60 to each page, with tasks=1000 and failures=50, after a month and after days=365";
    }

    @Override
    public void run(Bench bench) throws Exception {
        var project =
                new BusyProject(bench, bench.option("tasks", 1000) / BusyProject.LAYERS, bench.option("failures", 50));
        Path directory = project.write();
        LocalDate today = Bizdates.at(Clock.systemUTC().instant(), ZoneOffset.UTC);
        Path log = directory.resolve("serve.log");
        Process server = bench.process(directory, "serve", "--port", "0")
                .redirectOutput(log.toFile())
                .start();
        try {
            String url = awaitTheDay(server, log);
            try (StateDatabase state = StateDatabase.openEmbedded(directory)) {
                project.addHistory(state, today.minusDays(MONTH), today.minusDays(1));
                long stopped = project.addStoppedBackfill(state, today.minusDays(MONTH), today.minusDays(1));
                List<String> causes = causes(url);
                measure(bench, url, pages(project, today, MONTH, stopped, causes), MONTH);
                int days = bench.option("days", 365);
                project.addHistory(state, today.minusDays(days), today.minusDays(MONTH + 1));
                measure(bench, url, pages(project, today, days, stopped, causes), days);
            }
        } finally {
            server.destroy();
            server.waitFor();
        }
    }

    private static Map<String, IntFunction<String>> pages(
            BusyProject project, LocalDate today, int days, long stopped, List<String> causes) {
        IntFunction<String> task = i -> BusyProject.task(i % BusyProject.LAYERS, i * 13 % project.width());
        IntFunction<String> date = i -> Bizdates.format(today.minusDays(1 + i * 37L % days));
        String day = Bizdates.format(today);
        Map<String, IntFunction<String>> pages = new LinkedHashMap<>();
        pages.put("home", i -> "/?page=" + (1 + i % 20));
        pages.put(
                "home, filtered by status",
                i -> "/?status="
                        + List.of("failed", "warned", "held_up", "succeeded").get(i % 4));
        pages.put("home, an earlier date", i -> "/?date=" + date.apply(i));
        pages.put("causes", i -> "/causes");
        pages.put("cause", i -> causes.get(i % causes.size()));
        pages.put("cause, its rerun form", i -> causes.get(i % causes.size()) + "/rerun");
        pages.put("causes, in the API", i -> "/api/v1/causes");
        pages.put("instance", i -> "/tasks/" + task.apply(i) + "/" + (i % 2 == 0 ? day : date.apply(i)));
        pages.put(
                "instance, a root cause",
                i -> "/tasks/" + BusyProject.task(BusyProject.FAILING_LAYER, i % 3) + "/" + day);
        pages.put(
                "instance, behind a hole",
                i -> "/tasks/" + BusyProject.task(BusyProject.FAILING_LAYER + 1, i % 3) + "/" + day);
        pages.put("task", i -> "/tasks/" + task.apply(i));
        pages.put("graph, laid out anew", i -> "/graph?task=" + task.apply(i));
        pages.put("timeline", i -> "/timeline?date=" + date.apply(i));
        pages.put("tables", i -> "/tables?page=" + (1 + i % 20));
        IntFunction<String> words = i -> URLEncoder.encode(
                BusyTables.SUBJECTS.get(i % 7) + " "
                        + List.of("金额", "measure", "day 3").get(i % 3),
                UTF_8);
        IntFunction<String> shaped =
                i -> "/tables/" + BusyProject.task(i % BusyProject.LAYERS, i % BusyTables.WITH_SHAPES);
        pages.put("tables, searched", i -> "/tables?q=" + words.apply(i));
        pages.put("tables, in the API", i -> "/api/v1/tables");
        pages.put("table", i -> "/tables/" + task.apply(i));
        pages.put(
                "column",
                i -> shaped.apply(i) + "/columns/"
                        + List.of("amount", "id", "venture").get(i % 3));
        pages.put(
                "column, with filters",
                i -> shaped.apply(i) + "/columns/" + (i % 3 == 0 ? "id" : "amount") + "?filters=true");
        pages.put("versions", i -> "/tables/source/diff?page=" + (1 + i % 10));
        pages.put("table, with preview and charts", i -> "/tables/source?partition=ds%3D" + date.apply(i));
        pages.put("table, with six partitions a day", i -> "/tables/ventures?date=" + date.apply(i));
        pages.put("query", i -> "/query");
        pages.put("backfills", i -> "/backfills");
        pages.put("backfill, stopped halfway", i -> "/backfills/" + stopped);
        pages.put("rerun form", i -> "/tasks/" + task.apply(i) + "/" + date.apply(i) + "/rerun");
        pages.put("alerts", i -> "/alerts");
        pages.put(
                "record of queries",
                i -> "/audit/queries?before=" + (1 + (1 + i * 37L % days) * BusyProject.QUERIES_A_DAY));
        pages.put("metrics", i -> "/metrics");
        return pages;
    }

    /** The addresses of today's causes. */
    private List<String> causes(String url) throws IOException, InterruptedException {
        return CAUSE.matcher(get(url + "/causes"))
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
    }

    private void measure(Bench bench, String url, Map<String, IntFunction<String>> pages, int days) throws Exception {
        for (Map.Entry<String, IntFunction<String>> page : pages.entrySet()) {
            List<Double> millis = new ArrayList<>();
            for (int i = 0; i < WARM_UP + bench.option("requests", 60); i++) {
                String address = url + page.getValue().apply(i);
                millis.add(Timing.once(() -> get(address)));
            }
            double p95 = Quantiles.percentiles().index(95).compute(millis.subList(WARM_UP, millis.size()));
            bench.report(days + " days: " + page.getKey(), p95, "ms");
        }
    }

    /** Signs in as a browser does, and returns the server's address once everything that can run today has. */
    private String awaitTheDay(Process server, Path log) throws IOException, InterruptedException {
        while (server.isAlive()) {
            Matcher link = LINK.matcher(Files.readString(log));
            if (link.find()) {
                get(link.group(1));
                if (!get(link.group(2) + "/metrics").matches("(?s).*status=\"(running|waiting)\"} [1-9].*")) {
                    return link.group(2);
                }
            }
            TimeUnit.SECONDS.sleep(1);
        }
        throw new IllegalStateException("serve ended:\n" + Files.readString(log));
    }

    private String get(String address) throws IOException, InterruptedException {
        HttpResponse<String> response =
                http.send(HttpRequest.newBuilder(URI.create(address)).build(), HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IllegalStateException(address + " answered " + response.statusCode());
        }
        return response.body();
    }
}
