package dev.daybreak.scheduler.verify;

import com.google.common.collect.Iterables;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.warehouse.Damage;
import dev.daybreak.engine.warehouse.Verifier;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.engine.workspace.EngineParquetReader;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertBuilder;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.outbox.Alerter;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.state.StateDatabase;
import java.nio.file.Path;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Verifies a project's warehouse, for {@code verify}, for a backup, and a share at a time for housekeeping. */
public final class Verification {
    private static final String INCIDENT = "damaged files";
    private static final int DAMAGE_NAMED = 10;

    /** A report, with a finding for each of its damaged files. */
    public record Result(Verifier.Report report, List<Finding> findings) {
        public boolean isWhole() {
            return findings.isEmpty();
        }
    }

    private final Verifier verifier;
    private final Mending mending;
    private final Alerter alerter;
    private final Clock clock;

    public Verification(StateDatabase state, Warehouse warehouse, Engines engines) {
        this.clock = warehouse.clock();
        StateQueries queries = StateQueries.of(state, clock);
        this.verifier = new Verifier(warehouse, new EngineParquetReader(engines), queries.holds()::all);
        this.mending = new Mending(warehouse, queries);
        this.alerter = new Alerter(state, clock);
    }

    /** Reads every file. It raises no alert, since the person who asked is told. */
    public Result all() {
        Result result = explained(verifier.verifyAll());
        if (result.isWhole()) {
            alerter.resolve(INCIDENT, "No file is damaged any longer.");
        }
        return result;
    }

    /** Reads a bounded share of the files, and alerts if any is damaged. */
    public Result share(BooleanSupplier stopped) {
        Result result = explained(verifier.verifyShare(stopped));
        if (!result.isWhole()) {
            alerter.raise(alertOf(result.findings()));
        } else if (!stopped.getAsBoolean()) {
            alerter.resolve(INCIDENT, "No file is damaged any longer.");
        }
        return result;
    }

    /** Replaces damaged files by their copies in a backup's warehouse, and returns those that it replaced. */
    public List<Damage> mendFrom(Path copies) {
        verifier.refuseDisputes(copies);
        List<Damage> mended = new ArrayList<>();
        int before;
        // Mended metadata leads to files that could not be looked at before.
        do {
            before = mended.size();
            Verifier.Report report = verifier.verifyAll();
            for (Damage damage : Iterables.concat(report.damage(), report.writtenOff())) {
                if (verifier.mend(damage, copies)) {
                    mended.add(damage);
                }
            }
        } while (mended.subList(before, mended.size()).stream()
                .anyMatch(damage -> damage.file().isMetadata()));
        return mended;
    }

    /** Accepts the damage to replaced versions. They stay unreadable until their retention ends. */
    public void writeOffReplaced() {
        verifier.writeOff(verifier.verifyAll().damage());
    }

    private Result explained(Verifier.Report report) {
        return new Result(
                report,
                report.damage().stream()
                        .map(damage -> new Finding(damage, mending.of(damage.file())))
                        .toList());
    }

    /** The same damage alerts once a day, besides the reminders of any open incident. */
    private Alert alertOf(List<Finding> findings) {
        List<String> paths = findings.stream()
                .map(found -> found.damage().file().path())
                .sorted()
                .toList();
        String key = INCIDENT + " " + paths.hashCode() + " " + clock.instant().truncatedTo(ChronoUnit.DAYS);
        List<String> owners = findings.stream()
                .map(found -> found.damage().file().owner())
                .distinct()
                .toList();
        AlertBuilder alert = Alert.of(AlertKind.DAMAGED, key, Wording.list(owners, 1))
                .incident(INCIDENT)
                .summary(Wording.count(findings.size(), "file")
                        + " of the warehouse failed verification. Tasks that read "
                        + (findings.size() == 1 ? "it" : "them") + " fail, and `backup` refuses to run.")
                .table(
                        "Damage",
                        List.of("What", "File", "Fault"),
                        findings.stream()
                                .map(Finding::damage)
                                .map(damage -> List.of(
                                        damage.file().owner(), damage.file().path(), damage.flaw()))
                                .toList())
                .command("List all the damage", "verify");
        Stream.concat(
                        Stream.of(Finding.FROM_BACKUP),
                        findings.stream()
                                .flatMap(found -> found.remedies().stream())
                                .distinct()
                                .limit(DAMAGE_NAMED))
                .forEach(remedy ->
                        alert.command(remedy.purpose(), remedy.arguments().toArray(String[]::new)));
        return alert.build();
    }
}
