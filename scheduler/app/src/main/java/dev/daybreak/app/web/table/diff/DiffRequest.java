package dev.daybreak.app.web.table.diff;

import com.google.common.collect.Lists;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.table.diff.Versions.Held;
import dev.daybreak.engine.diff.DiffOptions;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.ShellWords;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.reader.Comparison;
import dev.daybreak.scheduler.request.InstanceName;
import dev.daybreak.sql.table.TableName;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.NotFoundResponse;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The options of {@code diff}, as an address gives them.
 *
 * @param before the commit; empty for the held rows of {@code holder}
 */
public record DiffRequest(
        TableName table,
        Optional<LocalDate> bizdate,
        Optional<Long> before,
        Optional<InstanceName> holder,
        DiffOptions options) {
    private static final int MOST_SAMPLES = 100;

    /** Empty if the address names no version. */
    static Optional<DiffRequest> of(Parameters given, Versions versions, int samplesByDefault) {
        given.only("held", "before", "bizdate", "at", "key", "samples", "page");
        Optional<Long> before = given.id("before");
        Optional<LocalDate> bizdate = given.date("bizdate");
        var options = new DiffOptions(
                given.list("key"),
                DiffOptions.TOLERANCE,
                given.count("samples", MOST_SAMPLES).orElse(samplesByDefault));
        if (!given.flag("held")) {
            return before.map(commit -> new DiffRequest(versions.table(), bizdate, before, Optional.empty(), options));
        }
        if (before.isPresent()) {
            throw new BadRequestResponse("give held or before, not both");
        }
        Held held = chosen(versions, bizdate, given.time("at"));
        InstanceKey key = held.holder();
        boolean sharesTheDay = versions.held().stream()
                        .filter(other -> other.holder().bizdate().equals(key.bizdate()))
                        .count()
                > 1;
        return Optional.of(new DiffRequest(
                held.table(),
                Optional.of(key.bizdate()),
                before,
                Optional.of(new InstanceName(key, sharesTheDay)),
                options));
    }

    Comparison comparison(StateQueries state) {
        return new Comparison(
                table,
                bizdate,
                options,
                comparer -> before.map(comparer::withPast)
                        .orElseGet(() -> comparer.withHeld(
                                state, holder.map(name -> name.key().slot()))));
    }

    /** The command that gives the same, without the page's limits. */
    public String command() {
        List<String> words = new ArrayList<>(List.of("diff", table.toString()));
        words.addAll(
                before.map(commit -> List.of("--before", commit.toString())).orElse(List.of("--held")));
        bizdate.ifPresent(date -> words.addAll(List.of("--bizdate", Bizdates.format(date))));
        holder.flatMap(InstanceName::at).ifPresent(slot -> words.addAll(List.of("--at", slot.toString())));
        options.key().forEach(column -> words.addAll(List.of("--key", column)));
        return ShellWords.daybreak(words);
    }

    private static Held chosen(Versions versions, Optional<LocalDate> bizdate, Optional<LocalTime> at) {
        List<Held> fitting = versions.held().stream()
                .filter(held -> bizdate.stream().allMatch(held.holder().bizdate()::equals))
                .filter(held -> at.stream().allMatch(held.holder().slot()::equals))
                .toList();
        if (fitting.isEmpty()) {
            throw new NotFoundResponse("no check holds back rows of " + versions.table()
                    + bizdate.map(date -> " for " + Bizdates.format(date)).orElse("")
                    + "; they may have been approved or run again");
        }
        if (fitting.size() > 1) {
            throw new BadRequestResponse("rows of " + versions.table() + " are held by "
                    + Wording.list(Lists.transform(fitting, Held::holder), 5) + "; choose one with bizdate and at");
        }
        return fitting.get(0);
    }
}
