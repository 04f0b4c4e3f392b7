package dev.daybreak.engine.python;

import dev.daybreak.sql.function.ExternalFunction;
import dev.daybreak.sql.function.ExternalSignature;
import dev.daybreak.sql.plan.Resource;
import dev.daybreak.sql.plan.UserFunction;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.resolve.FunctionLoader;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.setting.Settings;
import dev.daybreak.sql.type.DataType;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Python functions as validation and planning see them: each is imported once, to learn its types, and never called.
 * Make one for each version of a project.
 */
public final class DeclaredFunctions implements FunctionLoader {

    private static final Duration IMPORT_TIMEOUT = Duration.ofMinutes(1);

    private final Function<String, PythonInterpreter> interpreters;
    private final Settings settings;
    private final Map<String, PythonInterpreter> byFunction = new ConcurrentHashMap<>();
    private final Map<FunctionCode, Supplier<ExternalFunction>> imported = new ConcurrentHashMap<>();

    /**
     * Starts nothing yet.
     *
     * @param interpreters by a function's name, since functions differ in the secrets that they may see
     * @param settings those with which every script starts
     */
    public DeclaredFunctions(Function<String, PythonInterpreter> interpreters, Settings settings) {
        this.interpreters = interpreters;
        this.settings = settings;
    }

    /** Empty if the import takes too much memory, since the script that calls the function may allow more. */
    @Override
    public Optional<ExternalFunction> load(UserFunction function, Schemas schemas) {
        try {
            return Optional.of(imported(function, schemas));
        } catch (DaybreakException broken) {
            if (broken.problem().code() == ErrorCode.LIMIT_EXCEEDED) {
                return Optional.empty();
            }
            throw broken;
        }
    }

    /** A wheel that does not fit is the likely cause of a failed import, so it is reported in the import's place. */
    @Override
    public List<Problem> inspect(UserFunction function, Schemas schemas) {
        List<Problem> complaints = wheelComplaints(function, schemas).stream()
                .map(complaint -> Problem.warning("", Position.NONE, PythonError.INCOMPATIBLE_WHEEL, complaint))
                .toList();
        if (complaints.isEmpty()) {
            imported(function, schemas);
        }
        return complaints;
    }

    private ExternalFunction imported(UserFunction function, Schemas schemas) {
        return imported.computeIfAbsent(codeOf(function, schemas), this::outcomeOfImport)
                .get();
    }

    private PythonInterpreter interpreter(String function) {
        PythonInterpreter projects = byFunction.computeIfAbsent(function, interpreters);
        return settings.timeZone().map(projects::in).orElse(projects);
    }

    private Limits limits() {
        return Limits.of(settings, IMPORT_TIMEOUT);
    }

    /** A sentence for each of the function's wheels that does not fit the interpreter, or another of them. */
    private List<String> wheelComplaints(UserFunction function, Schemas schemas) {
        List<String> archives = codeOf(function, schemas).resources().stream()
                .filter(file -> file.kind() == Resource.Kind.ARCHIVE)
                .map(FunctionCode.File::path)
                .toList();
        if (archives.isEmpty()) {
            return List.of();
        }
        try (PythonProcess process =
                new PythonProcess(interpreter(function.name()), "wheels", function.name(), limits(), line -> {})) {
            return List.of(Messages.read(process.ask(Messages.write(archives)), String[].class));
        }
    }

    /** There is no warehouse here, so a table resource has no rows. */
    private FunctionCode codeOf(UserFunction function, Schemas schemas) {
        String nothing = Redirect.DISCARD.file().getPath();
        return new ResourceFiles(interpreter(function.name()).projectFolder())
                .codeOf(
                        function,
                        schemas,
                        table -> new FunctionCode.File(table.name(), table.kind(), nothing, List.of()));
    }

    /** A failure is remembered too, or a plan of 365 dates would start Python for each. */
    private Supplier<ExternalFunction> outcomeOfImport(FunctionCode code) {
        try (Worker worker = new Worker(interpreter(code.name()), code, limits(), line -> {})) {
            Worker.Description description = worker.load();
            ExternalFunction function =
                    new Uncalled(code.name(), AnnotatedSignatures.of(code.name(), description), description.closes());
            return () -> function;
        } catch (DaybreakException broken) {
            return () -> {
                throw broken;
            };
        }
    }

    private record Uncalled(String name, ExternalSignature signature, boolean closes) implements ExternalFunction {

        @Override
        public String handle(List<DataType> arguments, DataType result) {
            return name;
        }
    }
}
