package dev.daybreak.app.web.remedy;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.net.UrlEscapers;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.project.config.ProjectConfig.MaxPt;
import dev.daybreak.scheduler.instance.Remedy;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.Request.Flag;
import dev.daybreak.sql.format.EnumNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A remedy as the page and the API offer it: a button's label and address, and the risks that it accepts. The address
 * is made from the remedy's fields alone and never from a message, whose text a script could influence.
 */
public record Offer(Remedy remedy) {
    private static final String BACKFILL_FORM = "/backfills/new";
    private static final Map<Flag, String> PERMISSIONS = ImmutableMap.of(
            Flag.FORCE, "publishing over a hole",
            Flag.APPEND_AGAIN, "adding rows that may be there already",
            Flag.RELOAD, "replacing what was loaded for a past date",
            Flag.DROP_EDITS, "losing changes that were made by hand",
            Flag.EARLY, "running a time that has not come");

    public static List<Offer> allOf(List<Remedy> remedies) {
        return remedies.stream().map(Offer::new).toList();
    }

    /** The page that asks before it acts. Empty for what has to be typed. */
    public Optional<String> form() {
        if (remedy instanceof Remedy.Mark mark) {
            String address = Links.with(Links.task(mark.task()) + "/mark-success", "from", mark.from());
            String times = mark.at().stream().map(String::valueOf).collect(joining(","));
            return Optional.of(Links.with(Links.with(address, "to", mark.to()), "at", times));
        }
        if (remedy instanceof Remedy.Approve approval) {
            return Optional.of(Links.action(approval.instance().key(), "approve"));
        }
        return request().filter(Offer::fitsAForm).map(Offer::formFor);
    }

    /** The same for a button. Marking has no page of its own to end on, so it returns to where it began. */
    public Optional<String> formFrom(String page) {
        return form().map(form -> remedy instanceof Remedy.Mark ? Links.with(form, "next", page) : form);
    }

    /** Where a POST does the same at once. */
    public Optional<String> api() {
        return form().map(form -> "/api/v1" + form.replaceFirst("^" + BACKFILL_FORM, "/backfills"));
    }

    /** What its button says. */
    public String verb() {
        return request()
                .map(asked -> asked.kind() == Request.Kind.RUN ? "Run" : "Backfill")
                .orElse(remedy instanceof Remedy.Mark ? "Mark success" : "Approve");
    }

    /** The harms that it allows, with any that the refused request had allowed already. A safe remedy has none. */
    public List<String> permits() {
        if (remedy instanceof Remedy.Mark) {
            return List.of("every reader to go on without this data");
        }
        if (remedy instanceof Remedy.Approve) {
            return List.of("publishing what a check holds back");
        }
        List<String> permitted = new ArrayList<>();
        request().ifPresent(asked -> {
            permitted.addAll(Maps.filterKeys(PERMISSIONS, asked::has).values());
            asked.maxPt().filter(MaxPt.LATEST::equals).ifPresent(mode -> permitted.add("seeing later partitions"));
        });
        return permitted;
    }

    private Optional<Request> request() {
        if (remedy instanceof Remedy.Run run) {
            return Optional.of(run.request());
        }
        return remedy instanceof Remedy.Rerun rerun ? Optional.of(rerun.request()) : Optional.empty();
    }

    /**
     * Whether a form can carry the request unchanged. A form strips its values and splits them into lines, and so would
     * turn some requests into others.
     */
    private static boolean fitsAForm(Request request) {
        boolean hasItsShape = request.kind() == Request.Kind.RUN
                ? request.tasks().size() == 1
                : request.at().isEmpty();
        return hasItsShape
                && request.only().isEmpty()
                && params(request).length() <= Parameters.LONGEST_VALUE
                && request.params().values().stream()
                        .allMatch(value ->
                                value.equals(value.strip()) && value.lines().count() <= 1);
    }

    private static String formFor(Request request) {
        Map<String, Object> fields = new LinkedHashMap<>();
        String address = BACKFILL_FORM;
        if (request.kind() == Request.Kind.RUN) {
            address = Links.day(request.tasks().get(0), request.from()) + "/rerun";
            request.at().ifPresent(time -> fields.put("at", time));
        } else {
            address += request.tasks().stream()
                    .map(task -> "task=" + UrlEscapers.urlFormParameterEscaper().escape(task))
                    .collect(joining("&", "?", ""));
            fields.put("from", request.from());
            fields.put("to", request.to());
        }
        fields.put("param", params(request));
        request.maxPt().ifPresent(mode -> fields.put("max_pt", EnumNames.lower(mode)));
        request.clock().ifPresent(mode -> fields.put("clock", EnumNames.lower(mode)));
        request.parallel().ifPresent(most -> fields.put("parallel", most));
        // Profiling changes no result, and the forms do not offer it.
        request.without(Flag.PROFILE).flags().stream()
                .sorted()
                .forEach(flag -> fields.put(EnumNames.lower(flag), true));
        for (Map.Entry<String, Object> field : fields.entrySet()) {
            address = Links.with(address, field.getKey(), field.getValue());
        }
        return address;
    }

    private static String params(Request request) {
        return Joiner.on('\n').withKeyValueSeparator('=').join(new TreeMap<>(request.params()));
    }
}
