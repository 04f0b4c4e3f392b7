package dev.daybreak.app.web.remedy;

import dev.daybreak.scheduler.instance.Remedy;
import java.util.List;
import java.util.Optional;

/**
 * One step that gets past a refusal.
 *
 * @param command null for an edit
 * @param edit a line to add to the task's script
 * @param post the address that carries it out; null where the API cannot
 */
public record RemedyJson(
        String purpose, List<String> permits, Optional<String> command, Optional<String> edit, Optional<String> post) {

    public static List<RemedyJson> allOf(List<? extends Remedy> remedies) {
        return remedies.stream().map(RemedyJson::of).toList();
    }

    private static RemedyJson of(Remedy remedy) {
        var offer = new Offer(remedy);
        Optional<String> text = Optional.of(remedy.text());
        return remedy instanceof Remedy.Edit
                ? new RemedyJson(remedy.purpose(), offer.permits(), Optional.empty(), text, offer.api())
                : new RemedyJson(remedy.purpose(), offer.permits(), text, Optional.empty(), offer.api());
    }
}
