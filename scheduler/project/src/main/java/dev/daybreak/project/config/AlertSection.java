package dev.daybreak.project.config;

import dev.daybreak.project.config.AlertConfig.Format;
import dev.daybreak.project.config.AlertConfig.QuietHours;
import dev.daybreak.project.config.AlertConfig.Reminders;
import dev.daybreak.project.config.AlertConfig.Smtp;
import dev.daybreak.project.config.AlertConfig.Tls;
import dev.daybreak.project.config.AlertConfig.Webhook;
import dev.daybreak.sql.problem.ErrorCode;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the {@code alerts:} section. */
final class AlertSection {
    private static final Values VALUES = new Values(ErrorCode.INVALID_CONFIG);
    private static final Pattern ADDRESS =
            Pattern.compile("[^@\\s<>]+@[^@\\s<>]+|[^@<>\\r\\n]*<[^@\\s<>]+@[^@\\s<>]+>");
    private static final Pattern DASH = Pattern.compile("[-–]");

    private AlertSection() {}

    static Optional<AlertConfig> read(Section alerts) {
        Set<String> webhookNames = new HashSet<>(Set.of("mail"));
        return Optional.of(new AlertConfig(
                recipients(alerts),
                alerts.section("smtp", AlertSection::smtp),
                alerts.sections("webhooks", webhook -> webhook(webhook, webhookNames)),
                alerts.value("quiet_hours", AlertSection::quietHours),
                alerts.section("reminders", AlertSection::reminders).orElse(AlertConfig.DEFAULT.reminders()),
                alerts.section("escalate", AlertSection::escalation)));
    }

    private static List<String> recipients(Section section) {
        return section.values("to", AlertSection::addresses).stream()
                .flatMap(List::stream)
                .toList();
    }

    private static Optional<AlertConfig.Escalation> escalation(Section escalate) {
        escalate.require("after");
        List<String> to = recipients(escalate);
        return escalate.value("after", VALUES::positiveDuration).map(after -> new AlertConfig.Escalation(after, to));
    }

    private static Optional<Smtp> smtp(Section smtp) {
        smtp.require("host");
        Tls tls = smtp.value("tls", value -> VALUES.choice(value, Tls.class)).orElse(Tls.STARTTLS);
        int port = smtp.value("port", value -> VALUES.integer(value, 1, 65_535)).orElse(tls.usualPort());
        String from = smtp.value("from", value -> address(value, value.text())).orElse("daybreak@localhost");
        Optional<Secret> user = smtp.secret("user");
        Optional<Secret> password = smtp.secret("password");
        if (user.isPresent() || password.isPresent()) {
            smtp.require("user", "password");
        }
        return smtp.secret("host").map(host -> new Smtp(host, port, tls, from, user, password));
    }

    private static Optional<Webhook> webhook(Section webhook, Set<String> taken) {
        webhook.require("url");
        Format format = webhook.value("format", value -> VALUES.choice(value, Format.class))
                .orElse(Format.JSON);
        String name = webhook.value("name", value -> {
                    if (!taken.add(value.text())) {
                        throw value.refusal(ErrorCode.INVALID_CONFIG, "another channel is named " + value.text());
                    }
                    return value.text();
                })
                .orElseGet(() -> freeName(format, taken));
        Optional<Secret> secret = webhook.secret("secret");
        if (format == Format.WECOM) {
            webhook.deferred("secret")
                    .ifPresent(value -> webhook.attempt(() -> {
                        throw value.refusal(
                                ErrorCode.INVALID_CONFIG, "WeCom has no signing secret; its key is part of the url");
                    }));
        }
        return webhook.address("url", "http", "https://host/path").map(url -> new Webhook(name, url, format, secret));
    }

    private static String freeName(Format format, Set<String> taken) {
        String stem = format == Format.JSON ? "webhook" : format.name().toLowerCase(Locale.ROOT);
        String name = stem;
        for (int number = 2; !taken.add(name); number++) {
            name = stem + "-" + number;
        }
        return name;
    }

    private static QuietHours quietHours(Located value) {
        Matcher dash = DASH.matcher(value.text());
        if (!dash.find()) {
            throw VALUES.expected(value, "two times, such as 22:00-07:00");
        }
        return new QuietHours(
                VALUES.timeOfDay(value.slice(0, dash.start())),
                VALUES.timeOfDay(value.slice(dash.end(), value.text().length())));
    }

    private static Optional<Reminders> reminders(Section reminders) {
        Reminders usual = AlertConfig.DEFAULT.reminders();
        return Optional.of(new Reminders(
                reminders.value("count", value -> VALUES.integer(value, 0, 10)).orElse(usual.count()),
                reminders.value("every", VALUES::positiveDuration).orElse(usual.every())));
    }

    private static List<String> addresses(Located value) {
        return Arrays.stream(value.text().split("[,;]"))
                .filter(part -> !part.isBlank())
                .map(part -> address(value, part.strip()))
                .toList();
    }

    private static String address(Located source, String text) {
        if (!ADDRESS.matcher(text).matches()) {
            throw VALUES.expected(source, "a mail address");
        }
        return text;
    }
}
