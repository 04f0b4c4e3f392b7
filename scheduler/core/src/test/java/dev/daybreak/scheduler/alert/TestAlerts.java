package dev.daybreak.scheduler.alert;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.ConfigLoader;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.scheduler.alert.channel.Timeouts;
import dev.daybreak.scheduler.request.InstanceName;
import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;

/** Sample alerts and settings. */
public final class TestAlerts {
    public static final LocalDate BIZDATE = LocalDate.of(2022, 10, 1);

    private static final Duration MOMENT = Duration.ofMillis(100);

    /** For receivers that never answer. */
    public static final Timeouts HASTY = new Timeouts(MOMENT, MOMENT, MOMENT, MOMENT, MOMENT);

    private TestAlerts() {}

    /** Writes and loads a project named shop, whose {@code alerts} section is the given YAML flow mapping. */
    public static ProjectConfig config(Path directory, String alerts) {
        try {
            Files.writeString(
                    directory.resolve(ProjectConfig.FILE_NAME),
                    "project: shop\ntimezone: Asia/Shanghai\nalerts: {" + alerts + "}\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return ConfigLoader.load(directory, Map.of());
    }

    public static String smtp(int port) {
        return "to: [oncall@example.com], smtp: {host: 127.0.0.1, port: " + port
                + ", tls: none, from: daybreak@example.com}";
    }

    public static AlertBuilder about(AlertKind kind, String task) {
        return Alert.about(kind, new InstanceName(InstanceKey.daily(task, BIZDATE), false), "1")
                .summary("the story of " + task);
    }

    public static Alert blocked() {
        return about(AlertKind.BLOCKED, "dwd_product")
                .owners(List.of("ann@example.com", "Not An Address"))
                .summary("row_count is 5,120, down 52% from 10,667 on 20220930")
                .fact("Rule", "row_count drop vs 1d block 50%")
                .table(
                        "Recent history",
                        List.of("Bizdate", "row_count"),
                        List.of(List.of("20220930", "10,667"), List.of("20220929", "10,402")))
                .heldUp(List.of("dws_sales", "ads_report"))
                .build();
    }

    public static String text(MimeMessage mail) {
        return part(mail, 0);
    }

    public static String html(MimeMessage mail) {
        return part(mail, 1);
    }

    private static String part(MimeMessage mail, int index) {
        try {
            return ((String) ((Multipart) mail.getContent()).getBodyPart(index).getContent()).replace("\r\n", "\n");
        } catch (IOException | MessagingException e) {
            throw new AssertionError(e);
        }
    }
}
