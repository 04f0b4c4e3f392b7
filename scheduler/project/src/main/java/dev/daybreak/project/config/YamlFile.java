package dev.daybreak.project.config;

import dev.daybreak.sql.problem.Code;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/**
 * Reads a YAML file as a tree of nodes. Nothing is converted on the way, so {@code 0123} and
 * {@code no} stay what the user wrote, and every value keeps its position.
 */
public final class YamlFile {
    private YamlFile() {}

    /** Empty if the file is absent or holds only comments. */
    static Optional<Node> read(Path file) {
        return read(file, ProjectConfig.FILE_NAME, ErrorCode.INVALID_CONFIG);
    }

    /** @param path what messages call the file */
    public static Optional<Node> read(Path file, String path, Code code) {
        BiFunction<Position, String, DaybreakException> refusal =
                (position, message) -> new DaybreakException(Problem.error(path, position, code, message));
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new Compose(
                            LoadSettings.builder().setSchema(new CoreSchema()).build())
                    .composeInputStream(in);
        } catch (MarkedYamlEngineException e) {
            String problem =
                    e.getProblem().startsWith("but ") ? e.getContext() + ", " + e.getProblem() : e.getProblem();
            throw refusal.apply(position(e.getProblemMark()), "this is not valid YAML: " + problem + hint(e));
        } catch (YamlEngineException e) {
            boolean undecodable = e.getCause() instanceof CharacterCodingException;
            throw refusal.apply(
                    Position.NONE, undecodable ? "save this file as UTF-8" : "cannot read it: " + e.getMessage());
        } catch (StackOverflowError e) {
            throw refusal.apply(Position.NONE, "it is nested too deeply");
        } catch (IOException e) {
            throw refusal.apply(Position.NONE, "cannot read it: " + e);
        }
    }

    public static Position position(Optional<Mark> mark) {
        return mark.map(at -> new Position(at.getLine() + 1, at.getColumn() + 1))
                .orElse(Position.NONE);
    }

    private static String hint(MarkedYamlEngineException e) {
        String context = Objects.requireNonNullElse(e.getContext(), "");
        if (context.contains("flow") || context.contains("alias")) {
            return "; put quotes around values that hold ${...} or start with *";
        }
        if (e.getProblem().startsWith("mapping values") || context.contains("simple key")) {
            return "; here or on the line above, check the indentation and that a plain space follows the key's colon";
        }
        return context.contains("double-quoted") ? "; use single quotes around backslashes" : "";
    }
}
