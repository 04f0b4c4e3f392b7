package dev.daybreak.scheduler.alert.channel;

import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.URLName;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import javax.net.SocketFactory;
import org.eclipse.angus.mail.smtp.SMTPTransport;

/**
 * One SMTP connection that waits longer for the answer to the end of the mail than for the others. The library has one
 * timeout for all answers and keeps its socket private, so it is handed a socket whose timeout can be changed here.
 */
final class PatientTransport extends SMTPTransport {
    private final Socket socket = new Socket();
    private final Duration verdict;

    /** The session must serve no other connection. */
    PatientTransport(Session session, Duration verdict) {
        super(session, new URLName("smtp://"));
        this.verdict = verdict;
        session.getProperties().put("mail.smtp.socketFactory", new OneSocket(socket));
        session.getProperties().setProperty("mail.smtp.socketFactory.fallback", "false");
    }

    @Override
    protected void finishData() throws IOException, MessagingException {
        socket.setSoTimeout(Math.toIntExact(verdict.toMillis()));
        super.finishData();
    }

    /** The library asks only for an unconnected socket, and lays TLS over it where that is wanted. */
    private static final class OneSocket extends SocketFactory {
        private final Socket socket;

        OneSocket(Socket socket) {
            this.socket = socket;
        }

        @Override
        public Socket createSocket() {
            return socket;
        }

        @Override
        public Socket createSocket(String host, int port) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(InetAddress host, int port) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
            throw new UnsupportedOperationException();
        }
    }
}
