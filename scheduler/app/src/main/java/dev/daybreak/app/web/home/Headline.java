package dev.daybreak.app.web.home;

import dev.daybreak.app.web.page.Mark;
import java.util.Optional;

/**
 * A day's verdict in one sentence: {@code verdict}, then a colon and {@code detail} if there is any.
 *
 * @param cause the one that the detail tells of
 */
public record Headline(Mark mark, String verdict, String detail, Optional<CauseRow> cause) {
    Headline(Mark mark, String verdict, String detail) {
        this(mark, verdict, detail, Optional.empty());
    }

    Headline because(CauseRow leading) {
        return new Headline(mark, verdict, detail, Optional.of(leading));
    }
}
