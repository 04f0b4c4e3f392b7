package dev.daybreak.scheduler.alert.channel;

import com.google.common.base.Throwables;
import dev.daybreak.project.config.AlertConfig;
import dev.daybreak.project.config.Secret;
import jakarta.mail.Address;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands mails to a mail server. It never falls back to a plain connection, and checks the server's certificate. */
record SmtpServer(AlertConfig.Smtp smtp, Timeouts timeouts) {
    private static final Logger LOG = LoggerFactory.getLogger(SmtpServer.class);
    private static final int FIRST_PERMANENT_CODE = 500;

    Session session() {
        String step = Long.toString(timeouts.smtpStep().toMillis());
        String starttls = Boolean.toString(smtp.tls() == AlertConfig.Tls.STARTTLS);
        var properties = new Properties();
        properties.setProperty(
                "mail.smtp.connectiontimeout", Long.toString(timeouts.connect().toMillis()));
        properties.setProperty("mail.smtp.timeout", step);
        properties.setProperty("mail.smtp.writetimeout", step);
        // The mail's fate is settled before QUIT, and should be recorded without waiting for another answer.
        properties.setProperty("mail.smtp.quitwait", "false");
        properties.setProperty("mail.smtp.starttls.enable", starttls);
        properties.setProperty("mail.smtp.starttls.required", starttls);
        properties.setProperty("mail.smtp.ssl.enable", Boolean.toString(smtp.tls() == AlertConfig.Tls.SSL));
        properties.setProperty("mail.smtp.ssl.checkserveridentity", "true");
        properties.setProperty("mail.smtp.auth", Boolean.toString(smtp.user().isPresent()));
        // One owner who has left the company must not keep the mail from the others.
        properties.setProperty("mail.smtp.sendpartial", "true");
        return Session.getInstance(properties);
    }

    SendResult send(MimeMessage mail) {
        Transport transport = new PatientTransport(mail.getSession(), timeouts.smtpVerdict());
        try {
            transport.connect(
                    smtp.host().reveal(),
                    smtp.port(),
                    smtp.user().map(Secret::reveal).orElse(null),
                    smtp.password().map(Secret::reveal).orElse(null));
            transport.sendMessage(mail, mail.getAllRecipients());
            return new SendResult.Sent("");
        } catch (SendFailedException e) {
            return outcomeOf(e);
        } catch (AuthenticationFailedException e) {
            return new SendResult.Unavailable("the mail server refused the login: " + reasonOf(e));
        } catch (MessagingException e) {
            String reason = reasonOf(e);
            String hint = reason.contains("STARTTLS is required") ? "; set tls to ssl or none" : "";
            return new SendResult.Unavailable("mail server on port " + smtp.port() + ": " + reason + hint);
        } finally {
            hangUp(transport);
        }
    }

    private static SendResult outcomeOf(SendFailedException failure) {
        List<String> sent = names(failure.getValidSentAddresses());
        List<String> unsent = names(failure.getValidUnsentAddresses());
        List<String> invalid = names(failure.getInvalidAddresses());
        String reason = reasonOf(failure);
        if (sent.isEmpty() && failure instanceof SMTPSendFailedException reply) {
            // A refused sender is a fault of the settings, for all mails; a refused body is this mail's alone.
            return reply.getReturnCode() >= FIRST_PERMANENT_CODE
                            && reply.getCommand().equals(".")
                    ? new SendResult.Refused("the mail server refused the mail: " + reason)
                    : new SendResult.Unavailable("the mail server answered: " + reason);
        }
        if (!unsent.isEmpty()) {
            return new SendResult.Postponed("put off for " + String.join(", ", unsent) + ": " + reason, unsent);
        }
        String note = "refused for " + String.join(", ", invalid) + ": " + reason;
        return sent.isEmpty() ? new SendResult.Refused(note) : new SendResult.Sent(note);
    }

    private static List<String> names(Address @Nullable [] addresses) {
        return addresses == null
                ? List.of()
                : Arrays.stream(addresses).map(Address::toString).toList();
    }

    private static String reasonOf(MessagingException failure) {
        return String.valueOf(Throwables.getRootCause(failure).getMessage());
    }

    /** The mail's fate is settled by now: a server that drops the line at QUIT must not cause a second copy. */
    private static void hangUp(Transport transport) {
        try {
            transport.close();
        } catch (MessagingException e) {
            LOG.debug("The mail server hung up before QUIT", e);
        }
    }
}
