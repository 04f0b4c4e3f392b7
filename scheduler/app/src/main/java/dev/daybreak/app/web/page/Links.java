package dev.daybreak.app.web.page;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.net.UrlEscapers;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.sql.table.TableName;
import io.javalin.http.Context;
import java.time.LocalDate;
import java.util.stream.Stream;

/** The addresses of pages, with every name escaped. */
public final class Links {
    private Links() {}

    public static String current(Context ctx) {
        return ctx.path() + (ctx.queryString() == null ? "" : "?" + ctx.queryString());
    }

    public static String task(String task) {
        return "/tasks/" + segment(task);
    }

    /** A task's day. If that has several instances, the page opens the most urgent. */
    public static String day(String task, LocalDate bizdate) {
        return task(task) + "/" + Bizdates.format(bizdate);
    }

    public static String instance(InstanceKey key) {
        return with(day(key.task(), key.bizdate()), "at", key.slot().equals(InstanceKey.WHOLE_DAY) ? "" : key.slot());
    }

    /** Always names the time, since midnight may be one of a day's several. */
    public static String exactly(InstanceKey key) {
        return with(day(key.task(), key.bizdate()), "at", key.slot());
    }

    public static String action(InstanceKey key, String action) {
        return with(day(key.task(), key.bizdate()) + "/" + action, "at", key.slot());
    }

    /** Of this instance alone, where its day has several. The form offers the others. */
    public static String rerun(InstanceKey key) {
        return with(action(key, "rerun"), "downstream", true);
    }

    public static String request(long id) {
        return "/backfills/" + id;
    }

    public static String table(TableName table) {
        return "/tables/" + segment(table.toString());
    }

    public static String column(TableName table, String column) {
        return table(table) + "/columns/" + segment(column);
    }

    /** The list of a table's versions that can be compared. */
    public static String versions(TableName table) {
        return table(table) + "/diff";
    }

    public static String heldDiff(TableName table, InstanceKey holder) {
        return with(with(with(versions(table), "bizdate", holder.bizdate()), "at", holder.slot()), "held", true);
    }

    public static String graph(String task, LocalDate bizdate) {
        return with(with("/graph", "task", task), "date", bizdate);
    }

    /** Sets a parameter of an address, or removes it if the value is empty. */
    public static String with(String address, String name, Object value) {
        String[] pathAndQuery = address.split("\\?", 2);
        String text = value instanceof LocalDate date ? Bizdates.format(date) : value.toString();
        Stream<String> others = Splitter.on('&')
                .omitEmptyStrings()
                .splitToStream(pathAndQuery.length > 1 ? pathAndQuery[1] : "")
                .filter(pair -> !pair.startsWith(name + "="));
        Stream<String> changed = text.isEmpty()
                ? Stream.empty()
                : Stream.of(name + "=" + UrlEscapers.urlFormParameterEscaper().escape(text));
        String query = Stream.concat(others, changed).collect(joining("&"));
        return pathAndQuery[0] + (query.isEmpty() ? "" : "?" + query);
    }

    private static String segment(String name) {
        return UrlEscapers.urlPathSegmentEscaper().escape(name).replace(";", "%3B");
    }
}
