package dev.daybreak.app.web.home;

import dev.daybreak.app.web.page.Mark;
import java.util.Optional;

/**
 * A day's verdict in one sentence: {@code verdict}, then a colon and {@code detail} if there is any.
 *
 * @param why what stands behind the detail
 */
public record Headline(Mark mark, String verdict, String detail, Optional<Why> why) {
    /** @param link the page that tells more */
    public record Why(String link, String words) {}

    Headline(Mark mark, String verdict, String detail) {
        this(mark, verdict, detail, Optional.empty());
    }

    Headline because(String link, String words) {
        return new Headline(mark, verdict, detail, Optional.of(new Why(link, words)));
    }
}
