package dev.daybreak.app.cli.sql;

import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.parse.StatementText;
import dev.daybreak.sql.syntax.SourceText;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Statements typed at a terminal, with line editing and history. */
record Prompt(StatementLoop runner) {

    void run() throws IOException {
        try (Terminal terminal = TerminalBuilder.builder().system(true).build()) {
            LineReader reader = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true) // Or "!" and "\" would not reach SQL.
                    .build();
            terminal.handle(Terminal.Signal.INT, signal -> runner.session().cancel());
            terminal.writer().println("End a statement with ; and leave with quit or Ctrl-D.");
            while (true) {
                try {
                    runner.run(read(reader));
                } catch (UserInterruptException | CancellationException ctrlC) {
                    terminal.writer().println("Cancelled.");
                } catch (EndOfFileException left) {
                    return;
                }
            }
        }
    }

    private static SourceText read(LineReader reader) {
        String text = reader.readLine("daybreak> ");
        if (text.matches("(?i)\\s*(quit|exit)\\s*;?\\s*")) {
            throw new EndOfFileException();
        }
        while (!isComplete(text)) {
            text += "\n" + reader.readLine("       -> ");
        }
        return SourceText.of("", text);
    }

    /** Whether a semicolon has closed the last statement: if so, one more word would start another. */
    static boolean isComplete(String text) {
        List<StatementText> statements = Parser.split(SourceText.of("", text + "\nmore"));
        return statements.get(statements.size() - 1).span().text().equals("more");
    }
}
