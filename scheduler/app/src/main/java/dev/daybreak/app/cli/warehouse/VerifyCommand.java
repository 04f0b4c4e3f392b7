package dev.daybreak.app.cli.warehouse;

import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.FormatOption;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Services;
import dev.daybreak.app.cli.Subcommand;
import dev.daybreak.app.json.Json;
import dev.daybreak.engine.warehouse.Damage;
import dev.daybreak.engine.warehouse.NeededFile;
import dev.daybreak.engine.warehouse.Verifier;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.backup.Backup;
import dev.daybreak.scheduler.verify.Finding;
import dev.daybreak.scheduler.verify.Verification;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "verify",
        description = "Check every file of the warehouse, and say how to mend those that are damaged.")
public final class VerifyCommand implements Subcommand {
    record Remedy(String purpose, String command) {}

    record DamagedFile(
            @Nullable String table,
            @Nullable String partition,
            NeededFile.Use use,
            String file,
            String fault,
            List<Remedy> remedies) {}

    record Summary(
            long files,
            long bytes,
            long newChecksums,
            List<DamagedFile> damaged,
            List<DamagedFile> restored,
            List<DamagedFile> writtenOff) {}

    @Option(
            names = "--restore-from",
            paramLabel = "BACKUP",
            description = "First replace each damaged file by its copy in a backup, if that is whole.")
    private @Nullable Path backup;

    @Option(names = "--write-off", description = "Accept the damage to versions that have been replaced.")
    private boolean writeOff;

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    public Exit run(Invocation invocation) {
        Optional<Path> copies = Optional.ofNullable(backup)
                .map(folder ->
                        new Backup(invocation.workingDirectory().resolve(folder).normalize()).warehouse());
        try (Services services = Services.openExisting(invocation)) {
            Verification verification = services.verification();
            List<Damage> restored = copies.map(verification::mendFrom).orElse(List.of());
            if (writeOff) {
                verification.writeOffReplaced();
            }
            Verification.Result result = verification.all();
            if (format.isJson()) {
                invocation.out().println(Json.of(summary(result, restored, invocation)));
            } else {
                print(result, restored, invocation);
            }
            return result.isWhole() ? Exit.DONE : Exit.FAILED;
        }
    }

    private static void print(Verification.Result result, List<Damage> restored, Invocation invocation) {
        PrintWriter out = invocation.out();
        Verifier.Report report = result.report();
        restored.forEach(damage -> out.println("Restored " + damage.file().path() + ", a file of "
                + damage.file().owner() + "."));
        report.writtenOff().forEach(damage -> out.println("Written off: " + damage + "."));
        if (!result.isWhole()) {
            out.println("If a backup has the files below, nothing need be lost or recomputed: "
                    + invocation.commandLine(Finding.FROM_BACKUP.arguments()));
        }
        for (Finding finding : result.findings()) {
            out.println(StringUtils.capitalize(finding.damage().toString()) + ".");
            remedies(finding.remedies(), invocation)
                    .forEach(remedy -> out.println("  " + remedy.purpose() + ": " + remedy.command()));
        }
        out.println("Verified " + Wording.count(report.files(), "file") + " (" + Wording.size(report.bytes()) + "): "
                + (result.isWhole()
                        ? (report.writtenOff().isEmpty() ? "all are whole." : "all others are whole.")
                        : report.damage().size() + " damaged."));
        if (report.adopted() > 0) {
            out.println(
                    Wording.count(report.adopted(), "file") + " had no checksum, and got one after a full reading.");
        }
    }

    private static Summary summary(Verification.Result result, List<Damage> restored, Invocation invocation) {
        Verifier.Report report = result.report();
        return new Summary(
                report.files(),
                report.bytes(),
                report.adopted(),
                result.findings().stream()
                        .map(finding -> described(finding.damage(), remedies(finding.remedies(), invocation)))
                        .toList(),
                restored.stream().map(damage -> described(damage, List.of())).toList(),
                report.writtenOff().stream()
                        .map(damage -> described(damage, List.of()))
                        .toList());
    }

    private static DamagedFile described(Damage damage, List<Remedy> remedies) {
        NeededFile file = damage.file();
        return new DamagedFile(
                file.table().map(TableName::toString).orElse(null),
                file.partition().map(Partition::toString).orElse(null),
                file.use(),
                file.path(),
                damage.flaw(),
                remedies);
    }

    private static List<Remedy> remedies(List<Alert.Command> commands, Invocation invocation) {
        return commands.stream()
                .map(command -> new Remedy(command.purpose(), invocation.commandLine(command.arguments())))
                .toList();
    }
}
