package dev.daybreak.app;

import com.google.common.base.Throwables;
import dev.daybreak.app.cli.Console;
import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.InvalidProjectException;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.state.StateUnavailableException;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.OutageException;
import dev.daybreak.sql.problem.Suggestions;
import java.util.Collection;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever a command throws into a line for the user and an exit code. */
final class ErrorReporter implements IParameterExceptionHandler {
    private final Console console;
    private final BooleanSupplier debug;

    ErrorReporter(Console console, BooleanSupplier debug) {
        this.console = console;
        this.debug = debug;
    }

    Exit guard(Callable<Exit> command) {
        try {
            return command.call();
        } catch (DaybreakException | InvalidProjectException e) {
            report(String.valueOf(e.getMessage()), e);
            return Exit.BAD_INPUT;
        } catch (StateUnavailableException | OutageException | RefusedException e) {
            report("error: " + e.getMessage(), e);
            return Exit.FAILED;
        } catch (CancellationException e) {
            report("Cancelled.", e);
            return Exit.FAILED;
        } catch (Exception | StackOverflowError | OutOfMemoryError e) {
            String cause = Throwables.getRootCause(e).toString().replaceAll("\\s+", " ");
            report("error: " + cause + (debug.getAsBoolean() ? "" : " (--debug shows where)"), e);
            return Exit.FAILED;
        }
    }

    @Override
    public int handleParseException(ParameterException e, String[] args) {
        CommandSpec command = e.getCommandLine().getCommandSpec();
        String message = e instanceof UnmatchedArgumentException unmatched
                ? unknown(unmatched, command)
                : String.valueOf(e.getMessage()).replaceFirst("^Error: ", "");
        console.err().println("error USAGE: " + message + " (see " + command.qualifiedName() + " --help)");
        return Exit.BAD_INPUT.code();
    }

    private static String unknown(UnmatchedArgumentException e, CommandSpec command) {
        String word = e.getUnmatched().get(0);
        if (e.isUnknownOption()) {
            return "unknown option " + word
                    + Suggestions.didYouMean(word, command.optionsMap().keySet());
        }
        Collection<String> commands = command.subcommands().keySet();
        return commands.isEmpty()
                ? "unexpected argument " + word
                : "unknown command " + word + Suggestions.didYouMean(word, commands);
    }

    private void report(String line, Throwable cause) {
        console.out().flush();
        console.err().println(line);
        if (debug.getAsBoolean()) {
            cause.printStackTrace(console.err());
        }
    }
}
