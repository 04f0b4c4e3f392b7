package dev.daybreak.scheduler.dispatch;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.submission.RequestListener;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells a server's log about the instances that it runs. */
public final class ServerLog implements RequestListener {
    public static final RequestListener LISTENER = new ServerLog();

    private static final Logger LOG = LoggerFactory.getLogger(ServerLog.class);

    private ServerLog() {}

    @Override
    public void ended(InstanceKey instance, InstanceState state, String reason, Duration elapsed) {
        LOG.info("{} {} after {}{}", instance, state, Wording.duration(elapsed), reason.isEmpty() ? "" : ": " + reason);
    }
}
