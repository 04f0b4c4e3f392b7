package dev.daybreak.scheduler.alert.channel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;

/**
 * What GreenMail cannot do: STARTTLS, delays and refusals. It rejects recipients named gone, puts off those named busy, and
 * rejects a mail that mentions spam.
 */
public final class ScriptedSmtp implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    private final List<String> heardInClear = new CopyOnWriteArrayList<>();
    private final List<String> mails = new CopyOnWriteArrayList<>();
    private volatile CountDownLatch verdicts = new CountDownLatch(0);

    public ScriptedSmtp() throws IOException {
        new Thread(this::serve).start();
    }

    /** It then takes a mail, but does not say so before {@link #giveVerdicts}. */
    public ScriptedSmtp withholdingVerdicts() {
        verdicts = new CountDownLatch(1);
        return this;
    }

    public void giveVerdicts() {
        verdicts.countDown();
    }

    public List<String> mails() {
        return mails;
    }

    public int port() {
        return listener.getLocalPort();
    }

    List<String> heardInClear() {
        return heardInClear;
    }

    private void serve() {
        while (!listener.isClosed()) {
            try (Socket socket = listener.accept()) {
                say(socket, "220 ready");
                talk(socket);
            } catch (Exception endOfConversation) {
                heardInClear.add("(hung up)");
            }
        }
    }

    private void talk(Socket socket) throws Exception {
        var in = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            String verb = line.split(" ", 2)[0];
            if (!(socket instanceof SSLSocket)) {
                heardInClear.add(verb);
            }
            switch (verb) {
                case "EHLO" -> say(socket, "250-hello\r\n250-STARTTLS\r\n250 AUTH PLAIN");
                case "STARTTLS" -> {
                    say(socket, "220 go ahead");
                    talk(SSLContext.getDefault().getSocketFactory().createSocket(socket, null, true));
                    return;
                }
                case "AUTH" -> say(socket, "235 welcome");
                case "RCPT" ->
                    say(
                            socket,
                            line.contains("gone")
                                    ? "550 no such user"
                                    : line.contains("busy") ? "450 later" : "250 ok");
                case "DATA" -> {
                    say(socket, "354 go on");
                    List<String> mail =
                            in.lines().takeWhile(each -> !each.equals(".")).toList();
                    mails.add(String.join("\n", mail));
                    verdicts.await();
                    say(socket, mail.toString().contains("spam") ? "554 looks like spam" : "250 queued");
                }
                default -> say(socket, "250 ok");
            }
        }
    }

    private static void say(Socket socket, String reply) throws IOException {
        socket.getOutputStream().write((reply + "\r\n").getBytes(ISO_8859_1));
    }

    @Override
    public void close() throws IOException {
        listener.close();
        giveVerdicts();
    }
}
