package dev.daybreak.scheduler.alert.channel;

import dev.daybreak.project.config.AlertConfig;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.config.Redaction;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;

/** Builds the channels that a project configures. */
public final class Channels {
    private Channels() {}

    /** Mail, then the webhooks. Nothing connects until something is sent. */
    public static List<Channel> of(ProjectConfig config, Clock clock, Timeouts timeouts) {
        var words = new AlertText(config.project(), config.directory(), config.baseUrl());
        List<Channel> channels = new ArrayList<>();
        channels.add(new MailChannel(config.alerts(), config.home().resolve("mail"), words, clock, timeouts));
        for (AlertConfig.Webhook webhook : config.alerts().webhooks()) {
            WebhookFormat format = switch (webhook.format()) {
                case JSON -> new JsonFormat(words);
                case SLACK -> new SlackFormat(words);
                case DINGTALK -> new DingTalkFormat(words);
                case FEISHU -> new FeishuFormat(words);
                case WECOM -> new WeComFormat(words);
            };
            channels.add(new WebhookChannel(webhook, format, clock, timeouts.webhook()));
        }
        return channels.stream()
                .<Channel>map(channel -> new GuardedChannel(channel, Redaction.of(config)))
                .toList();
    }
}
