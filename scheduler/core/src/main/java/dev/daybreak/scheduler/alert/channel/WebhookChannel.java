package dev.daybreak.scheduler.alert.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.common.primitives.Longs;
import dev.daybreak.project.config.AlertConfig;
import dev.daybreak.scheduler.alert.Alert;
import java.io.ByteArrayOutputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Posts alerts to a URL. Redirects are not followed, so an alert goes nowhere but where it was told to. */
record WebhookChannel(AlertConfig.Webhook webhook, WebhookFormat format, Clock clock, Duration timeout)
        implements Channel {
    private static final Supplier<HttpClient> CLIENT = Suppliers.memoize(() -> HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Timeouts.DEFAULT.connect())
            .build());
    private static final int MAX_ANSWER_BYTES = 4096;
    private static final int SHORTEST_TOKEN = 12;
    private static final long MAX_PAUSE_SECONDS = 3600;
    private static final int REQUEST_TIMEOUT = 408;
    private static final int TOO_MANY_REQUESTS = 429;
    private static final int SERVER_ERROR = 500;

    @Override
    public String name() {
        return webhook.name();
    }

    @Override
    public int messagesPerMinute() {
        return format.messagesPerMinute();
    }

    @Override
    public int messagesPerSecond() {
        return format.messagesPerSecond();
    }

    @Override
    public SendResult send(Alert alert, List<String> recipients) {
        String url = webhook.url().reveal().strip();
        HttpRequest request;
        try {
            request = request(URI.create(url), format.payload(alert));
        } catch (IllegalArgumentException e) {
            return new SendResult.Unavailable("its url is not a valid http or https address");
        }
        SendResult result = post(request);
        return result.withNote(withoutTokens(result.note(), url));
    }

    private HttpRequest request(URI url, ObjectNode payload) {
        WebhookFormat.Post post = webhook.secret()
                .map(secret -> format.signed(url, payload, secret.reveal(), clock.instant()))
                .orElseGet(() -> new WebhookFormat.Post(url, Map.of(), payload.toString()));
        HttpRequest.Builder request = HttpRequest.newBuilder(post.url());
        post.headers().forEach(request::header);
        return request.header("Content-Type", "application/json; charset=utf-8")
                .header("User-Agent", "Daybreak")
                .POST(HttpRequest.BodyPublishers.ofString(post.body()))
                .build();
    }

    /** The timeout covers the whole exchange: the request's own would not cover an answer that never ends. */
    private SendResult post(HttpRequest request) {
        var answer = new ByteArrayOutputStream();
        Future<HttpResponse<Void>> exchange = CLIENT.get()
                .sendAsync(
                        request,
                        HttpResponse.BodyHandlers.ofByteArrayConsumer(chunk -> chunk.ifPresent(bytes ->
                                answer.write(bytes, 0, Math.min(bytes.length, MAX_ANSWER_BYTES - answer.size())))));
        try {
            HttpResponse<Void> response = exchange.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            return judge(response, answer.toString(UTF_8));
        } catch (TimeoutException e) {
            return new SendResult.Unavailable("no answer in time");
        } catch (ExecutionException e) {
            return new SendResult.Unavailable(
                    e.getCause() instanceof ConnectException || e.getCause() instanceof HttpConnectTimeoutException
                            ? "cannot connect"
                            : Throwables.getRootCause(e).toString());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new SendResult.Unavailable("Daybreak stopped during the send");
        } finally {
            exchange.cancel(true);
        }
    }

    private SendResult judge(HttpResponse<Void> response, String answer) {
        int status = response.statusCode();
        if (status / 100 == 2) {
            return format.accepted(answer);
        }
        String note = "HTTP " + status + " " + answer;
        if (status != TOO_MANY_REQUESTS && status != REQUEST_TIMEOUT && status < SERVER_ERROR) {
            return format.rejected(answer).withNote(note);
        }
        Long asked = Longs.tryParse(response.headers().firstValue("Retry-After").orElse("0"));
        long seconds = Math.max(0, Math.min(Objects.requireNonNullElse(asked, 0L), MAX_PAUSE_SECONDS));
        return new SendResult.Unavailable(note, Duration.ofSeconds(seconds));
    }

    /** Error pages like to quote the path that was asked for, and a webhook's token is part of it. */
    private static String withoutTokens(String note, String url) {
        String cleaned = note;
        for (String piece : url.split("[/?&=:@]")) {
            if (piece.length() >= SHORTEST_TOKEN) {
                cleaned = cleaned.replace(piece, "***");
            }
        }
        return cleaned;
    }
}
