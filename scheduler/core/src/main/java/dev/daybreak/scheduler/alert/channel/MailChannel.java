package dev.daybreak.scheduler.alert.channel;

import dev.daybreak.engine.Privacy;
import dev.daybreak.project.config.AlertConfig;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.sql.format.EnumNames;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import java.util.stream.Stream;

/** Mails the task's owners and everybody in {@code alerts.to}; with no mail server, writes the mail to a file. */
record MailChannel(AlertConfig config, Path folder, AlertText words, Clock clock, Timeouts timeouts)
        implements Channel {
    private static final String DEFAULT_SENDER = "daybreak@localhost";
    private static final DateTimeFormatter FILE_TIME =
            DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);

    @Override
    public String name() {
        return "mail";
    }

    @Override
    public List<String> recipients(Alert alert) {
        return Stream.concat(alert.owners().stream(), config.to().stream())
                .filter(MailChannel::isAddress)
                .distinct()
                .sorted()
                .toList();
    }

    /** An owner may be a plain name, as it often is in scripts that come from DataWorks. */
    private static boolean isAddress(String owner) {
        try {
            return new InternetAddress(owner, true).getAddress().contains("@");
        } catch (AddressException e) {
            return false;
        }
    }

    @Override
    public SendResult send(Alert alert, List<String> recipients) {
        try {
            if (config.smtp().isEmpty()) {
                Session offline = Session.getInstance(new Properties());
                return write(alert, new AlertMail(offline, alert, DEFAULT_SENDER, recipients, words, clock));
            }
            if (recipients.isEmpty()) {
                return new SendResult.Refused("nobody to send to; set alerts.to, or give the task an @owner");
            }
            AlertConfig.Smtp smtp = config.smtp().get();
            var server = new SmtpServer(smtp, timeouts);
            return server.send(new AlertMail(server.session(), alert, smtp.from(), recipients, words, clock));
        } catch (MessagingException e) {
            return new SendResult.Refused("cannot compose the mail: " + e.getMessage());
        }
    }

    /** The file appears whole, so that a program which watches the folder never reads half a mail. */
    private SendResult write(Alert alert, MimeMessage mail) throws MessagingException {
        String name = FILE_TIME.format(clock.instant()) + "-" + EnumNames.lower(alert.kind()) + "-"
                + UUID.randomUUID().toString().substring(0, 8);
        try {
            Privacy.createFolder(folder);
            Path partial = folder.resolve(name + ".partial");
            try (OutputStream out = Files.newOutputStream(partial)) {
                Privacy.inherit(partial);
                mail.writeTo(out);
            }
            Files.move(partial, folder.resolve(name + ".eml"), StandardCopyOption.ATOMIC_MOVE);
            return new SendResult.Sent("written to .daybreak/mail/" + name + ".eml");
        } catch (IOException | UncheckedIOException e) {
            return new SendResult.Unavailable("cannot write to " + folder + ": " + e.getMessage());
        }
    }
}
