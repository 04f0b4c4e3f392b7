package dev.daybreak.scheduler.alert.channel;

import static dev.daybreak.scheduler.alert.TestAlerts.about;
import static dev.daybreak.scheduler.alert.TestAlerts.blocked;
import static dev.daybreak.scheduler.alert.TestAlerts.html;
import static dev.daybreak.scheduler.alert.TestAlerts.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import com.icegreen.greenmail.util.ServerSetupTest;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.TestAlerts;
import jakarta.mail.Address;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("replaces the JVM's trusted certificates")
class MailChannelTest {
    private static final String STORE_PASSWORD = "changeit";
    private static final String LOGIN = "user: robot, password: s3cret-word";

    private static GreenMail greenMail;
    private static SSLContext usualTrust;

    @TempDir
    Path project;

    /** Makes a certificate for 127.0.0.1, which the servers present and the JVM trusts. */
    @BeforeAll
    static void startServers(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("server.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        String options = "-genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -storepass " + STORE_PASSWORD;
        List<String> command = Stream.concat(
                        Stream.of(keytool, "-keystore", file.toString()), Stream.of(options.split(" ")))
                .toList();
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(file.toFile(), STORE_PASSWORD.toCharArray());
        var keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, STORE_PASSWORD.toCharArray());
        var trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        usualTrust = SSLContext.getDefault();
        SSLContext.setDefault(context);

        System.setProperty("greenmail.tls.keystore.file", file.toString());
        greenMail = new GreenMail(
                new ServerSetup[] {ServerSetupTest.SMTP.dynamicPort(), ServerSetupTest.SMTPS.dynamicPort()});
        greenMail.start();
        greenMail.setUser("robot@example.com", "robot", "s3cret-word");
    }

    @AfterAll
    static void stopServers() {
        greenMail.stop();
        SSLContext.setDefault(usualTrust);
        System.clearProperty("greenmail.tls.keystore.file");
    }

    @BeforeEach
    void emptyMailboxes() throws Exception {
        greenMail.purgeEmailFromAllMailboxes();
    }

    @Test
    void saysWhatBrokeAndWhatToTypeToTheOwnerAndTheTeam() throws Exception {
        assertThat(send(TestAlerts.smtp(greenMail.getSmtp().getPort()), blocked()))
                .isEqualTo(new SendResult.Sent(""));

        MimeMessage mail = greenMail.getReceivedMessages()[0];
        assertThat(mail.getAllRecipients())
                .extracting(Address::toString)
                .containsExactly("ann@example.com", "oncall@example.com");
        assertThat(mail.getSubject())
                .isEqualTo(
                        "[shop] Blocked: dwd_product 20221001 - row_count is 5,120, down 52% from 10,667 on 20220930");
        assertThat(text(mail).replace(project.toString(), "/shop")).isEqualToIgnoringNewLines("""
                [shop] Blocked: dwd_product 20221001

                row_count is 5,120, down 52% from 10,667 on 20220930

                Rule:  row_count drop vs 1d block 50%

                Holds up: dws_sales, ads_report

                Open: http://127.0.0.1:8080/tasks/dwd_product/20221001

                See the checks:
                  daybreak -C /shop checks dwd_product --bizdate 20221001
                Query the held data:
                  daybreak -C /shop sql --held dwd_product --bizdate 20221001
                Rerun it and what depends on it:
                  daybreak -C /shop run dwd_product --bizdate 20221001 --downstream
                Publish it as it is:
                  daybreak -C /shop approve dwd_product --bizdate 20221001 --reason 'checked, the data is right'

                Recent history
                  Bizdate   row_count
                  20220930  10,667
                  20220929  10,402
                """);
        assertThat(html(mail)).contains("10,402", "href=\"http://127.0.0.1:8080/tasks/dwd_product/20221001\"");
    }

    @Test
    void withNoServerWritesAFileInWhichValuesStayText() throws Exception {
        Alert alert = about(AlertKind.FAILED, "订单\r\nBcc: eve@example.com")
                .summary("<script>alert(1)</script>")
                .owners(List.of("张三 <zhang@example.com>", "a@example.com\r\nBcc: eve@example.com"))
                .build();

        assertThat(send("", alert)).isInstanceOf(SendResult.Sent.class);

        try (Stream<Path> files = Files.list(project.resolve(".daybreak/mail"));
                InputStream file = Files.newInputStream(files.findFirst().orElseThrow())) {
            var mail = new MimeMessage((Session) null, file);
            assertThat(mail.getHeader("Bcc")).isNull();
            assertThat(mail.getHeader("To")).containsExactly("=?UTF-8?B?5byg5LiJ?= <zhang@example.com>");
            assertThat(mail.getSubject()).startsWith("[shop] Failed: 订单 Bcc: eve@example.com 20221001");
            assertThat(html(mail)).contains("&lt;script&gt;").doesNotContain("<script>");
        }
    }

    @Test
    void logsInOverSslAndKeepsThePasswordOutOfTheMail() {
        Alert alert = about(AlertKind.FAILED, "a").summary("echo s3cret-word").build();

        assertThat(send(smtp("127.0.0.1", greenMail.getSmtps().getPort(), "tls: ssl, " + LOGIN), alert))
                .isInstanceOf(SendResult.Sent.class);

        assertThat(text(greenMail.getReceivedMessages()[0]))
                .contains("echo ***")
                .doesNotContain("s3cret");
    }

    @Test
    void reportsAWrongPasswordAndACertificateOfAnotherHost() {
        int port = greenMail.getSmtps().getPort();

        assertThat(send(smtp("127.0.0.1", port, "tls: ssl, user: robot, password: wrong"), blocked())
                        .note())
                .startsWith("the mail server refused the login: 535");
        assertThat(send(smtp("localhost", port, "tls: ssl, " + LOGIN), blocked())
                        .note())
                .contains("localhost");
        assertThat(greenMail.getReceivedMessages()).isEmpty();
    }

    @Test
    void upgradesWithStarttlsBeforeItLogsIn() throws Exception {
        try (var server = new ScriptedSmtp()) {
            assertThat(send(smtp("127.0.0.1", server.port(), LOGIN), blocked())).isInstanceOf(SendResult.Sent.class);
            assertThat(server.heardInClear()).startsWith("EHLO", "STARTTLS").doesNotContain("AUTH", "MAIL");
        }
    }

    @Test
    void neverFallsBackToAPlainConnection() {
        SendResult result = send(smtp("127.0.0.1", greenMail.getSmtp().getPort(), LOGIN), blocked());

        assertThat(result.note()).endsWith("set tls to ssl or none");
        assertThat(greenMail.getReceivedMessages()).isEmpty();
    }

    @Test
    void tellsRefusedRecipientsFromPostponedOnes() throws Exception {
        try (var server = new ScriptedSmtp()) {
            Channel mail = channel(TestAlerts.smtp(server.port()), Timeouts.DEFAULT);

            assertThat(mail.send(blocked(), List.of("ann@example.com", "gone@example.com")))
                    .isEqualTo(new SendResult.Sent("refused for gone@example.com: 550 no such user"));
            assertThat(mail.send(blocked(), List.of("ann@example.com", "busy@example.com")))
                    .isEqualTo(new SendResult.Postponed(
                            "put off for busy@example.com: 450 later", List.of("busy@example.com")));
            assertThat(mail.send(blocked(), List.of("gone@example.com"))).isInstanceOf(SendResult.Refused.class);
            assertThat(mail.send(about(AlertKind.FAILED, "spam").build(), List.of("ann@example.com")))
                    .isEqualTo(new SendResult.Refused("the mail server refused the mail: 554 looks like spam"));
            assertThat(mail.send(blocked(), List.of()).note()).startsWith("nobody to send to");
        }
    }

    @Test
    void givesUpOnAServerThatNeverAnswers() throws Exception {
        try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Channel mail = channel(TestAlerts.smtp(silent.getLocalPort()), TestAlerts.HASTY);

            assertThat(mail.send(blocked(), List.of("ann@example.com")))
                    .isInstanceOf(SendResult.Unavailable.class)
                    .extracting(SendResult::note)
                    .asString()
                    .endsWith("timed out");
        }
    }

    @Test
    void theAnswerToTheMailsEndHasItsOwnTimeoutAlsoUnderTls() throws Exception {
        Duration never = Duration.ofDays(1);
        try (var server = new ScriptedSmtp().withholdingVerdicts()) {
            Channel mail = channel(
                    smtp("127.0.0.1", server.port(), LOGIN),
                    new Timeouts(never, never, Duration.ofMillis(50), never, never));

            assertThat(mail.send(blocked(), List.of("ann@example.com")).note()).endsWith("timed out");
        }
    }

    private static String smtp(String host, int port, String more) {
        return "to: [oncall@example.com], smtp: {host: " + host + ", port: " + port + ", from: d@example.com, " + more
                + "}";
    }

    private SendResult send(String settings, Alert alert) {
        Channel mail = channel(settings, Timeouts.DEFAULT);
        return mail.send(alert, mail.recipients(alert));
    }

    private Channel channel(String settings, Timeouts timeouts) {
        return Channels.of(TestAlerts.config(project, settings), Clock.systemUTC(), timeouts)
                .get(0);
    }
}
