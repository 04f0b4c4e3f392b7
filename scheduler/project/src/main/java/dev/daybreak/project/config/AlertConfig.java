package dev.daybreak.project.config;

import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;

/**
 * Where alerts go, and how often.
 *
 * @param to who gets every mail, besides the task's owners
 * @param smtp the mail server; when empty, mails are written to files
 */
public record AlertConfig(
        List<String> to,
        Optional<Smtp> smtp,
        List<Webhook> webhooks,
        Optional<QuietHours> quietHours,
        Reminders reminders,
        Optional<Escalation> escalation) {

    public static final AlertConfig DEFAULT = new AlertConfig(
            List.of(),
            Optional.empty(),
            List.of(),
            Optional.empty(),
            new Reminders(2, Duration.ofHours(1)),
            Optional.empty());

    public AlertConfig {
        to = List.copyOf(to);
        webhooks = List.copyOf(webhooks);
    }

    /** A mail server. It asks for a login when {@code user} is present. */
    public record Smtp(Secret host, int port, Tls tls, String from, Optional<Secret> user, Optional<Secret> password) {}

    /** How the connection to the mail server is protected. */
    public enum Tls {
        STARTTLS(587),
        SSL(465),
        NONE(25);

        private final int usualPort;

        Tls(int usualPort) {
            this.usualPort = usualPort;
        }

        int usualPort() {
            return usualPort;
        }
    }

    /** A webhook. Its {@code name} is unique and safe to show; {@code secret} signs the requests. */
    public record Webhook(String name, Secret url, Format format, Optional<Secret> secret) {}

    /** The body that a webhook expects. */
    public enum Format {
        JSON,
        SLACK,
        DINGTALK,
        FEISHU,
        WECOM
    }

    /** The local times from {@code from} until just before {@code to}, possibly across midnight. */
    public record QuietHours(LocalTime from, LocalTime to) {
        public boolean contains(LocalTime time) {
            boolean begun = !time.isBefore(from);
            boolean notEnded = time.isBefore(to);
            return from.isAfter(to) ? begun || notEnded : begun && notEnded;
        }
    }

    /** An unresolved incident is announced again {@code count} times, {@code every} apart. */
    public record Reminders(int count, Duration every) {}

    /** An incident that nobody has acknowledged {@code after} so long is announced once more, also {@code to} these. */
    public record Escalation(Duration after, List<String> to) {
        public Escalation {
            to = List.copyOf(to);
        }
    }
}
