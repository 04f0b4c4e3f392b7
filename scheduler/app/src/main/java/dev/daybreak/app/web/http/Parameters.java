package dev.daybreak.app.web.http;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.config.Values;
import dev.daybreak.sql.problem.Suggestions;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A request's named values. A blank one counts as absent, and a bad one is refused with 400 and its name. */
public final class Parameters {
    public static final int LONGEST_VALUE = 2_000;
    /** A slash or a backslash in second place would make it another host's. */
    private static final Pattern OWN_PATH = Pattern.compile("/(?![/\\\\])[!-~]*");

    /** As long as a request's head may be, since an address can hold a query. */
    private static final int LONGEST_ADDRESS = 8_192;

    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(
                    DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                    DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY);

    private final Map<String, List<String>> values;

    private Parameters(Map<String, List<String>> values) {
        this.values = values;
    }

    /** The query string and, for a POST, a form or a JSON object. The body wins. */
    public static Parameters of(Context ctx) {
        Map<String, List<String>> values = new HashMap<>(ctx.queryParamMap());
        if (ctx.method().equals(HandlerType.POST) && !ctx.body().isBlank()) {
            // curl -d labels JSON as a form, so the body itself decides.
            boolean form = ctx.isFormUrlencoded() && !ctx.body().stripLeading().startsWith("{");
            values.putAll(form ? ctx.formParamMap() : members(ctx.body()));
        }
        return new Parameters(values);
    }

    /** Refuses any other name, since a mistyped {@code dry_run} or {@code task} must not pass for an absent one. */
    public Parameters only(String... names) {
        List<String> known = List.of(names);
        for (String name : values.keySet()) {
            if (!known.contains(name)) {
                throw new BadRequestResponse("unknown parameter " + name + Suggestions.didYouMean(name, known));
            }
        }
        return this;
    }

    public Optional<String> text(String name) {
        List<String> given = all(name);
        if (given.size() > 1) {
            throw new BadRequestResponse(name + " is given more than once");
        }
        return given.stream().findFirst();
    }

    /** With the spaces around it, for text in which they count. Empty if it is absent. */
    public String exactly(String name, int longest) {
        List<String> given = checked(name, longest);
        if (given.size() > 1) {
            throw new BadRequestResponse(name + " is given more than once");
        }
        return given.isEmpty() ? "" : given.get(0);
    }

    /** A path on this server, to which a form may lead back. Any other address counts as absent. */
    public Optional<String> ownPath(String name) {
        return Optional.of(exactly(name, LONGEST_ADDRESS)).filter(OWN_PATH.asMatchPredicate());
    }

    /** Repeated, or separated by commas. */
    public List<String> list(String name) {
        return all(name).stream()
                .flatMap(Splitter.on(',').trimResults().omitEmptyStrings()::splitToStream)
                .toList();
    }

    /** Repeated, or on several lines. */
    public List<String> lines(String name) {
        return all(name).stream()
                .flatMap(String::lines)
                .filter(line -> !line.isBlank())
                .toList();
    }

    /** Unchecked, to fill a form in again. */
    public String asTyped(String name) {
        return String.join(",", values.getOrDefault(name, List.of()));
    }

    /** As a browser's date field wants it, or empty. */
    public String asTypedDate(String name) {
        return Bizdates.parse(asTyped(name)).map(LocalDate::toString).orElse("");
    }

    public Optional<LocalDate> date(String name) {
        return text(name).map(text -> date(name, text));
    }

    public static LocalDate date(String name, String text) {
        return Bizdates.parse(text).orElseThrow(() -> refusal(name, text, "a date such as 20221001 or 2022-10-01"));
    }

    public Optional<LocalTime> time(String name) {
        return text(name).map(text -> time(name, text));
    }

    public static LocalTime time(String name, String text) {
        try {
            return LocalTime.parse(text, DateTimeFormatter.ofPattern("H:mm[:ss]", Locale.ROOT));
        } catch (DateTimeParseException e) {
            throw refusal(name, text, "a time of day such as 13:05");
        }
    }

    public Optional<Duration> duration(String name) {
        return text(name)
                .map(text -> Values.typedDuration(text)
                        .orElseThrow(() -> refusal(name, text, "a duration longer than zero, such as 30m, 2h or 1d")));
    }

    /** A whole number from 1 to {@code most}. */
    public Optional<Integer> count(String name, int most) {
        return text(name).map(text -> Math.toIntExact(number(name, text, most)));
    }

    public Optional<Long> id(String name) {
        return text(name).map(text -> id(name, text));
    }

    public static long id(String name, String text) {
        return number(name, text, Long.MAX_VALUE);
    }

    public boolean flag(String name) {
        String text = text(name).orElse("false");
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw refusal(name, text, "true or false");
        }
        return Boolean.parseBoolean(text);
    }

    /** A constant's name, in any letter case. */
    public <E extends Enum<E>> Optional<E> choice(String name, Class<E> type) {
        Set<E> choices = EnumSet.allOf(type);
        return text(name)
                .map(text -> choices.stream()
                        .filter(choice -> choice.name().equalsIgnoreCase(text))
                        .findFirst()
                        .orElseThrow(() -> refusal(
                                name, text, "one of " + choices.toString().toLowerCase(Locale.ROOT))));
    }

    private List<String> all(String name) {
        return checked(name, LONGEST_VALUE).stream()
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    private List<String> checked(String name, int longest) {
        List<String> given = values.getOrDefault(name, List.of());
        if (given.stream().anyMatch(text -> text.length() > longest)) {
            throw new BadRequestResponse(name + " is longer than " + longest + " characters");
        }
        if (given.stream().anyMatch(text -> text.contains("\0"))) {
            throw new BadRequestResponse(name + " holds a zero character");
        }
        return given;
    }

    private static long number(String name, String text, long most) {
        Long number = Longs.tryParse(text);
        if (number == null || number < 1 || number > most) {
            throw refusal(name, text, "a whole number from 1" + (most == Long.MAX_VALUE ? "" : " to " + most));
        }
        return number;
    }

    private static Map<String, List<String>> members(String body) {
        JsonNode object;
        try {
            object = JSON.readTree(body);
        } catch (JsonProcessingException e) {
            throw new BadRequestResponse("the body is not JSON: " + e.getOriginalMessage());
        }
        if (!object.isObject()) {
            throw new BadRequestResponse("the body must be a JSON object");
        }
        return object.propertyStream()
                .collect(toMap(Map.Entry::getKey, member -> texts(member.getKey(), member.getValue())));
    }

    private static List<String> texts(String name, JsonNode value) {
        if (value.isNull()) {
            return List.of();
        }
        List<JsonNode> items = value.isArray() ? value.valueStream().toList() : List.of(value);
        if (items.stream().anyMatch(item -> item.isContainerNode() || item.isNull())) {
            throw refusal(name, value.toString(), "a value or a list of values");
        }
        return items.stream().map(JsonNode::asText).toList();
    }

    private static BadRequestResponse refusal(String name, String text, String expected) {
        return new BadRequestResponse(name + " must be " + expected + ", not " + text);
    }
}
