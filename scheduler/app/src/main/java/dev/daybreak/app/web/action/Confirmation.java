package dev.daybreak.app.web.action;

import java.util.List;
import java.util.OptionalInt;

/**
 * The page that asks a person to confirm an action. Its form posts to the page's own address.
 *
 * @param evidence what the person is overruling; may be empty
 * @param back where declining leads
 * @param attempts how many attempts the instance had when the page was shown; the action is refused if it has run again
 *     since
 */
public record Confirmation(
        String verb,
        String subject,
        String consequence,
        List<String> evidence,
        boolean destructive,
        String back,
        OptionalInt attempts) {}
