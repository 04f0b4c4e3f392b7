package dev.daybreak.app.cli.importing.export;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.daybreak.app.cli.importing.report.ImportReport;
import dev.daybreak.project.config.YamlFile;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Parses an export's JSON and YAML into Jackson trees, and reads values from them. An error never quotes the text,
 * which may hold a password.
 */
public final class Trees {
    public static final JsonNode NOTHING = MissingNode.getInstance();

    /** DataWorks' editor allows comments and line breaks in a sync job. */
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private Trees() {}

    /** The object that a node's code or a setting holds; empty if that is no JSON object. */
    public static Optional<JsonNode> embedded(String text) {
        try {
            return Optional.of(JSON.readTree(text)).filter(JsonNode::isObject);
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }

    /** The first of some fields that holds a plain value other than blank text. */
    public static Optional<String> text(JsonNode object, String... fields) {
        return Stream.of(fields)
                .map(object::path)
                .filter(Trees::isFilled)
                .map(JsonNode::asText)
                .findFirst();
    }

    /** The plain values of a list, or a single one. */
    public static List<String> texts(JsonNode list) {
        return (list.isArray() ? list.valueStream() : Stream.of(list))
                .filter(Trees::isFilled)
                .map(JsonNode::asText)
                .toList();
    }

    static JsonNode parse(String path, String text) {
        try {
            return path.toLowerCase(Locale.ROOT).endsWith("ml") ? yaml(text) : JSON.readTree(text);
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw invalid(path, at == null ? Position.NONE : new Position(at.getLineNr(), at.getColumnNr()), "JSON");
        } catch (MarkedYamlEngineException e) {
            throw invalid(path, YamlFile.position(e.getProblemMark()), "YAML");
        } catch (YamlEngineException | IllegalArgumentException | StackOverflowError e) {
            throw ExportFiles.malformed(path, "this YAML is too large, too deep, or has aliases; export it as JSON");
        }
    }

    private static JsonNode yaml(String text) {
        LoadSettings settings = LoadSettings.builder()
                .setMaxAliasesForCollections(0)
                .setAllowNonScalarKeys(true)
                .build();
        return JSON.valueToTree(new Load(settings).loadFromString(text));
    }

    private static boolean isFilled(JsonNode value) {
        return value.isValueNode() && !value.isNull() && !value.asText().isBlank();
    }

    private static DaybreakException invalid(String path, Position position, String format) {
        return new DaybreakException(
                Problem.error(ImportReport.oneLine(path), position, ErrorCode.BAD_FILE, "this is not valid " + format));
    }
}
