package dev.daybreak.scheduler.alert.channel;

import static dev.daybreak.scheduler.alert.TestAlerts.about;
import static dev.daybreak.scheduler.alert.TestAlerts.blocked;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.TestAlerts;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebhookChannelTest {
    private static final Clock CLOCK = Clock.fixed(Instant.ofEpochMilli(1664668800000L), ZoneOffset.UTC);

    @AutoClose
    final Receiver receiver = new Receiver();

    @TempDir
    Path project;

    @Test
    void postsSignedJson() throws Exception {
        send("json, secret: k3y", blocked());

        Receiver.Call call = receiver.calls().get(0);
        assertThat(call.json().at("/kind").asText()).isEqualTo("BLOCKED");
        assertThat(call.json().at("/bizdate").asText()).isEqualTo("20221001");
        assertThat(call.json().at("/held_up/1").asText()).isEqualTo("ads_report");
        assertThat(call.json().at("/facts/0/value").asText()).isEqualTo("row_count drop vs 1d block 50%");
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec("k3y".getBytes(UTF_8), "HmacSHA256"));
        assertThat(call.headers().getFirst("X-Daybreak-Signature"))
                .isEqualTo("sha256="
                        + HexFormat.of().formatHex(mac.doFinal(call.body().getBytes(UTF_8))));
    }

    @Test
    void aValueCannotMentionAnybodyOnSlack() {
        send(
                "slack",
                about(AlertKind.FAILED, "a").summary("<!channel> & *bold*").build());

        JsonNode message = receiver.calls().get(0).json();
        assertThat(message.at("/text").asText()).endsWith("&lt;!channel&gt; &amp; *bold*");
        assertThat(message.at("/blocks/1/elements/0/elements/0/text").asText()).startsWith("<!channel> & *bold*");
    }

    @Test
    void signsForDingTalk() {
        send("dingtalk, secret: SECabc", blocked());

        // From: printf '1664668800000\nSECabc' | openssl dgst -sha256 -hmac SECabc -binary | base64
        assertThat(receiver.calls().get(0).uri().getRawQuery())
                .isEqualTo(
                        "access_token=0123456789abcdef&timestamp=1664668800000&sign=HRJIqT%2FPlYyGvImtmvDqSU1CImYV6NzLdFryZz%2B38gA%3D");
    }

    @Test
    void signsForFeishuInTheBody() {
        send("feishu, secret: SECabc", blocked());

        Receiver.Call call = receiver.calls().get(0);
        assertThat(call.json().at("/timestamp").textValue()).isEqualTo("1664668800");
        // From: printf '' | openssl dgst -sha256 -hmac "$(printf '1664668800\nSECabc')" -binary | base64
        assertThat(call.json().at("/sign").asText()).isEqualTo("DtXUdlWmSyIpKKvfXnjKVGWt30NGF/88PjbssK9c9w0=");
        assertThat(call.json().at("/content/post/zh_cn/title").asText())
                .isEqualTo("[shop] Blocked: dwd_product 20221001");
        assertThat(call.body()).doesNotContain("SECabc");
        assertThat(call.uri().getRawQuery()).isEqualTo("access_token=0123456789abcdef");
    }

    @ParameterizedTest
    @CsvSource({"feishu, /content/post/zh_cn/content/0/0/text", "wecom, /text/content"})
    void aValueCannotMentionAnybodyOrRevealTheKey(String format, String text) {
        String value = "<at user_id=\"all\">x</at> <@ann> @all @所有人 1 < 2 ann@example.com 0123456789abcdef";

        send(format, about(AlertKind.FAILED, "<@bob>").summary(value).build());

        Receiver.Call call = receiver.calls().get(0);
        assertThat(call.json().at(text).asText())
                .contains("＜at user_id=\"all\">x＜/at> ＜@ann> ＠all ＠所有人 1 < 2 ann@example.com ***");
        assertThat(call.body()).doesNotContain("<@", "<at");
    }

    @ParameterizedTest
    @ValueSource(strings = {"错", "x错", "😀", "\u0001\""})
    void feishuAndWeComGetWholeCharactersUpToTheirBytes(String filler) {
        Alert wordy = about(AlertKind.FAILED, "a").summary(filler.repeat(900)).build();
        Alert huge = Alert.of(AlertKind.SUMMARY, "k", "订单")
                .parts(Collections.nCopies(50, wordy))
                .command(Alert.Command.acknowledging(7))
                .build();

        send("feishu, secret: SECabc", huge);
        send("wecom", huge);

        Receiver.Call feishu = receiver.calls().get(0);
        String weCom = receiver.calls().get(1).json().at("/text/content").asText();
        assertThat(feishu.body().getBytes(UTF_8)).hasSizeBetween(19_900, 20_000);
        assertThat(weCom.getBytes(UTF_8)).hasSizeBetween(2045, 2048);
        assertThat(List.of(
                        weCom,
                        feishu.json().at("/content/post/zh_cn/content/0/0/text").asText()))
                .allSatisfy(text -> assertThat(text)
                        .contains(filler)
                        .doesNotContain("?", "\uFFFD")
                        .endsWith("alerts ack 7\nhttp://127.0.0.1:8080/"));
    }

    @Test
    void longAlertsAreCutToEachServicesLimitAndKeepTheirLink() {
        Alert wordy = about(AlertKind.FAILED, "t".repeat(200))
                .summary("错\u0001".repeat(900))
                .build();
        Alert huge = Alert.of(AlertKind.DIGEST, "k", "t".repeat(200))
                .parts(Collections.nCopies(50, wordy))
                .page("/alerts")
                .build();

        send("dingtalk", huge);
        send("slack", huge);

        Receiver.Call dingTalk = receiver.calls().get(0);
        assertThat(dingTalk.body().getBytes(UTF_8)).hasSizeLessThan(20_000);
        assertThat(dingTalk.json().at("/text/content").asText()).endsWith("http://127.0.0.1:8080/alerts");
        JsonNode blocks = receiver.calls().get(1).json().at("/blocks");
        assertThat(blocks.at("/0/text/text").asText()).hasSize(150);
        assertThat(blocks.at("/1/elements/0/elements/0/text").asText()).hasSize(3000);
        assertThat(blocks.at("/2/text/text").asText()).isEqualTo("<http://127.0.0.1:8080/alerts|Open in Daybreak>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            slack    | 200 | ok                  | Sent        |
            slack    | 400 | invalid_payload     | Refused     |
            slack    | 410 | channel_is_archived | Refused     |
            slack    | 429 | rate_limited        | Unavailable | PT1M30S
            slack    | 500 | rollup_error        | Unavailable | PT0S
            json     | 302 | moved               | Refused     |
            dingtalk | 200 | {"errcode":0}       | Sent        |
            dingtalk | 200 | {"errcode":310000}  | Refused     |
            dingtalk | 200 | {"errcode":130101}  | Unavailable | PT10M
            dingtalk | 200 | {"errcode":410100}  | Unavailable | PT10M
            dingtalk | 200 | {"errcode":660026}  | Unavailable | PT10M
            dingtalk | 200 | {"errcode":90002}   | Unavailable | PT10M
            dingtalk | 200 | {"errcode":90030}   | Unavailable | PT10M
            dingtalk | 200 | {"errcode":-1}      | Unavailable | PT0S
            dingtalk | 200 | <html>proxy</html>  | Unavailable | PT0S
            feishu   | 200 | {"code":0}          | Sent        |
            feishu   | 200 | {"StatusCode":0}    | Sent        |
            feishu   | 200 | {"code":19021}      | Refused     |
            feishu   | 200 | {"code":19024}      | Refused     |
            feishu   | 200 | {"code":11232}      | Unavailable | PT1M
            feishu   | 400 | {"code":99991400}   | Unavailable | PT1M
            feishu   | 400 | {"code":9499,"msg":"too many request"} | Unavailable | PT1M
            feishu   | 200 | {"code":9499,"msg":"Bad Request"}      | Refused     |
            feishu   | 404 | <html>gone</html>   | Refused     |
            feishu   | 200 | <html>proxy</html>  | Unavailable | PT0S
            wecom    | 200 | {"errcode":0}       | Sent        |
            wecom    | 200 | {"errcode":93000}   | Refused     |
            wecom    | 200 | {"errcode":45009}   | Unavailable | PT1M
            wecom    | 200 | {"errcode":45033}   | Unavailable | PT1M
            wecom    | 200 | {"errcode":-1}      | Unavailable | PT0S
            wecom    | 200 | {}                  | Unavailable | PT0S
            """)
    void readsTheAnswer(String format, int status, String answer, String outcome, Duration pause) {
        receiver.answer(status, answer);

        SendResult result = send(format, blocked());

        assertThat(result.getClass().getSimpleName()).isEqualTo(outcome);
        assertThat(result instanceof SendResult.Unavailable down ? down.pause() : null)
                .isEqualTo(pause);
        assertThat(result.note()).contains(outcome.equals("Sent") ? "" : answer);
        assertThat(receiver.calls()).hasSize(1);
    }

    @Test
    void anAnswerThatQuotesTheTokenDoesNotRevealIt() {
        receiver.answer(404, "Cannot POST /send?access_token=0123456789abcdef\n" + "x".repeat(100_000));

        assertThat(send("json", blocked()).note())
                .startsWith("HTTP 404 Cannot POST /send?")
                .doesNotContain("0123456789abcdef")
                .hasSize(300);
    }

    @Test
    void givesUpOnAReceiverThatNeverAnswers() throws Exception {
        try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Channel hook = channel("http://127.0.0.1:" + silent.getLocalPort(), "json", TestAlerts.HASTY);

            assertThat(hook.send(blocked(), List.of())).isEqualTo(new SendResult.Unavailable("no answer in time"));
        }
    }

    @Test
    void anUnsetVariableFailsOnlyTheSend() {
        assertThat(channel("${env:HOOK}", "json", Timeouts.DEFAULT).send(blocked(), List.of()))
                .isInstanceOf(SendResult.Unavailable.class)
                .extracting(SendResult::note)
                .asString()
                .contains("HOOK");
    }

    private SendResult send(String format, Alert alert) {
        return channel(receiver.url(), format, Timeouts.DEFAULT).send(alert, List.of());
    }

    private Channel channel(String url, String format, Timeouts timeouts) {
        String settings = "webhooks: [{url: \"" + url + "\", format: " + format + "}]";
        return Channels.of(TestAlerts.config(project, settings), CLOCK, timeouts)
                .get(1);
    }
}
