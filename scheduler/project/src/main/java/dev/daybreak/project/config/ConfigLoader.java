package dev.daybreak.project.config;

import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.config.ProjectConfig.CatchUp;
import dev.daybreak.project.config.ProjectConfig.MaxPt;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.setting.Settings;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.snakeyaml.engine.v2.nodes.Node;

/** Loads a project's configuration alone, for the commands that must work while a script is broken. */
public final class ConfigLoader {
    private static final Values VALUES = new Values(ErrorCode.INVALID_CONFIG);

    /** Never the folder's name: a project that is copied or moved must keep its meaning. */
    private static final String DEFAULT_PROJECT = "daybreak";

    private static final int DEFAULT_SLOTS = 4;
    private static final Duration DEFAULT_MARGIN = Duration.ofMinutes(30);
    private static final int DEFAULT_BASELINE_PRIORITY = 1;

    private final Path directory;
    private final EnvironmentVariables environment;

    private ConfigLoader(Path directory, EnvironmentVariables environment) {
        this.directory = directory;
        this.environment = environment;
    }

    /** Throws the first fault of the file, if it has any. */
    public static ProjectConfig load(Path directory) {
        return load(directory, System.getenv());
    }

    public static ProjectConfig load(Path directory, Map<String, String> environment) {
        List<Problem> problems = new ArrayList<>();
        ProjectConfig config = read(directory, environment, problems);
        Optional<Problem> first = problems.stream().min(Problem.READING_ORDER);
        if (first.isPresent()) {
            throw new DaybreakException(first.get());
        }
        return config;
    }

    /** Adds every fault to {@code problems}, and puts defaults in the place of bad values. */
    public static ProjectConfig read(Path directory, Map<String, String> environment, List<Problem> problems) {
        Path absolute = directory.toAbsolutePath().normalize();
        Optional<Node> root = Optional.empty();
        try {
            root = YamlFile.read(configFile(absolute));
        } catch (DaybreakException e) {
            problems.add(e.problem());
        }
        var variables = new EnvironmentVariables(environment);
        return Section.readRoot(root, variables, problems, new ConfigLoader(absolute, variables)::project);
    }

    private static Path configFile(Path directory) {
        if (!Files.isDirectory(directory)) {
            throw new DaybreakException(ErrorCode.USAGE, "there is no folder " + directory);
        }
        Path file = directory.resolve(ProjectConfig.FILE_NAME);
        if (!Files.exists(file) && Files.exists(directory.resolve("daybreak.yaml"))) {
            throw new DaybreakException(ErrorCode.INVALID_CONFIG, "rename daybreak.yaml to daybreak.yml");
        }
        return file;
    }

    private ProjectConfig project(Section root) {
        Path home = directory.resolve(ProjectConfig.HOME_NAME);
        Path tasksDir = root.value("tasks_dir", this::path).orElse(directory.resolve("tasks"));
        return new ProjectConfig(
                directory,
                root.value("project", ConfigLoader::projectName).orElse(DEFAULT_PROJECT),
                root.values("aliases", ConfigLoader::projectName),
                tasksDir,
                root.value("timezone", TimeZones::parse).orElseGet(() -> TimeZones.rememberedOrMachine(home)),
                root.value("encoding", ConfigLoader::charset).orElse(StandardCharsets.UTF_8),
                root.value("start", ConfigLoader::date),
                root.value("catch_up", value -> VALUES.choice(value, CatchUp.class))
                        .orElse(CatchUp.ALL),
                root.value("holidays", this::path),
                root.value("slots", value -> VALUES.integer(value, 1, 1024)).orElse(DEFAULT_SLOTS),
                root.value("max_pt", value -> VALUES.choice(value, MaxPt.class)).orElse(MaxPt.BIZDATE),
                root.value("clock", value -> VALUES.choice(value, ProjectConfig.ClockMode.class))
                        .orElse(ProjectConfig.ClockMode.SCHEDULED),
                root.value("base_url", ConfigLoader::webAddress).orElse(URI.create("http://127.0.0.1:8080")),
                root.values("ignore", Glob::of),
                root.section("params", ConfigLoader::params).orElse(Map.of()),
                root.section("tasks", ConfigLoader::taskRules).orElse(List.of()),
                root.section("state", state -> database(state, "jdbc:postgresql:")),
                root.value("warehouse", value -> warehouse(value, tasksDir)).orElse(home.resolve("warehouse")),
                root.value("group", Located::text),
                root.section("spark", spark -> spark.address("remote", "sc://", "sc://host:15002")),
                root.section("connections", ConfigLoader::connections).orElse(Map.of()),
                root.section("stores", StoreSection::read).orElse(List.of()),
                root.section("alerts", AlertSection::read).orElse(AlertConfig.DEFAULT),
                baselines(root),
                root.section("retention", ConfigLoader::retention).orElse(Retention.DEFAULT),
                limits(root),
                root.values("allowed_folders", this::path),
                root.value("python", this::interpreter).orElse("python3"),
                root.section("settings", ConfigLoader::settings).orElse(Map.of()),
                // This stays last, since it holds what reading all the other keys has found.
                environment.secretVariables());
    }

    private static Optional<Map<String, Located>> params(Section params) {
        Map<String, Located> values = new HashMap<>();
        for (Located key : params.keys()) {
            params.attempt(() -> VALUES.variableName(key))
                    .ifPresent(name -> values.put(name, params.deferred(name).orElse(key.slice(0, 0))));
        }
        return Optional.of(values);
    }

    private static Optional<List<TaskRule>> taskRules(Section tasks) {
        List<TaskRule> rules = new ArrayList<>();
        for (Located pattern : tasks.keys()) {
            List<TaskRule.Entry> entries =
                    tasks.section(pattern.text(), ConfigLoader::ruleEntries).orElse(List.of());
            tasks.attempt(() -> Glob.of(pattern)).ifPresent(glob -> rules.add(new TaskRule(glob, entries)));
        }
        return Optional.of(rules);
    }

    private static Optional<List<TaskRule.Entry>> ruleEntries(Section rule) {
        return Optional.of(rule.keys().stream()
                .flatMap(key -> rule.deferredValues(key.text()).stream().map(value -> new TaskRule.Entry(key, value)))
                .toList());
    }

    private static Optional<DatabaseConfig> database(Section database, String scheme) {
        database.require("url");
        Optional<Secret> user = database.secret("user");
        Optional<Secret> password = database.secret("password");
        return database.address("url", scheme, "jdbc:postgresql://host:5432/database")
                .map(url -> new DatabaseConfig(url, user, password));
    }

    private static Optional<Map<String, DatabaseConfig>> connections(Section connections) {
        Map<String, DatabaseConfig> byName = new HashMap<>();
        for (Located name : connections.keys()) {
            connections
                    .section(name.text(), connection -> database(connection, "jdbc:"))
                    .ifPresent(database -> byName.put(name.text().toLowerCase(Locale.ROOT), database));
        }
        return Optional.of(byName);
    }

    private static List<BaselineConfig> baselines(Section root) {
        Set<String> names = new HashSet<>();
        return root.sections("baselines", baseline -> {
            baseline.require("name", "tasks", "by");
            Optional<String> name = baseline.value("name", value -> {
                if (!names.add(value.text())) {
                    throw value.refusal(ErrorCode.INVALID_CONFIG, "another baseline is named " + value.text());
                }
                return value.text();
            });
            List<Glob> tasks = baseline.values("tasks", Glob::of);
            Optional<Duration> by = baseline.value("by", value -> VALUES.sinceMidnight(value, 47));
            Duration margin = baseline.value("margin", VALUES::duration).orElse(DEFAULT_MARGIN);
            int priority = baseline.value("priority", value -> VALUES.integer(value, 0, 9))
                    .orElse(DEFAULT_BASELINE_PRIORITY);
            return name.flatMap(given -> by.map(time -> new BaselineConfig(given, tasks, time, margin, priority)));
        });
    }

    private static Optional<Retention> retention(Section retention) {
        return Optional.of(new Retention(
                retention.value("snapshots", VALUES::duration).orElse(Retention.DEFAULT.snapshots()),
                retention.value("logs", VALUES::positiveDuration).orElse(Retention.DEFAULT.logs()),
                retention.value("history", VALUES::positiveDuration).orElse(Retention.DEFAULT.history())));
    }

    private static ResourceLimits limits(Section root) {
        return new ResourceLimits(
                root.value("memory", VALUES::size).map(OptionalLong::of).orElse(OptionalLong.empty()),
                root.value("min_free_disk", VALUES::size).orElse(ResourceLimits.DEFAULT.minFreeDiskBytes()),
                root.section("query", QueryLimits::read).orElse(QueryLimits.DEFAULT));
    }

    private static Optional<Map<String, String>> settings(Section settings) {
        Map<String, String> values = new HashMap<>();
        for (Located key : settings.keys()) {
            settings.value(key.text(), value -> setting(key, value))
                    .ifPresent(value -> values.put(key.text().toLowerCase(Locale.ROOT), value));
        }
        return Optional.of(values);
    }

    private static String setting(Located key, Located value) {
        try {
            Settings.of(Map.of(key.text(), value.text()));
            return value.text();
        } catch (DaybreakException e) {
            throw e.locatedAt(value.path(), value.position());
        }
    }

    private static String projectName(Located value) {
        // Full-width letters look right, but would match no prefix in a script.
        if (!value.text().matches("[\\p{L}\\p{N}_-]+")
                || !Normalizer.isNormalized(value.text(), Normalizer.Form.NFKC)) {
            throw VALUES.expected(value, "a project name of plain letters, digits and underscores");
        }
        return value.text().toLowerCase(Locale.ROOT);
    }

    private Path path(Located value) {
        try {
            String text = value.text();
            if (text.equals("~") || text.startsWith("~/")) {
                text = homeFolder(value) + text.substring(1);
            }
            return directory.resolve(text).normalize();
        } catch (InvalidPathException e) {
            throw VALUES.expected(value, "a path");
        }
    }

    /** Java calls the home of a user id with no passwd entry "?". */
    private String homeFolder(Located path) {
        String home = System.getProperty("user.home");
        return Path.of(home).isAbsolute()
                ? home
                : environment
                        .expand(new Located("${env:HOME}", path.path(), path.position()))
                        .text();
    }

    /** Files that no table owns are cleaned out of the warehouse. */
    private Path warehouse(Located value, Path tasksDir) {
        Path warehouse = path(value);
        if (directory.startsWith(warehouse) || tasksDir.startsWith(warehouse)) {
            throw value.refusal(
                    ErrorCode.INVALID_CONFIG,
                    "the warehouse needs a folder of its own, and this one holds the scripts");
        }
        return warehouse;
    }

    private String interpreter(Located value) {
        return value.text().contains("/") ? path(value).toString() : value.text();
    }

    private static Charset charset(Located value) {
        try {
            return Charset.forName(value.text());
        } catch (IllegalArgumentException unknown) {
            throw VALUES.expected(value, "an encoding such as UTF-8 or GBK");
        }
    }

    private static LocalDate date(Located value) {
        return Bizdates.parse(value.text())
                .orElseThrow(() -> VALUES.expected(value, "a date such as 20221001 or 2022-10-01"));
    }

    private static URI webAddress(Located value) {
        try {
            URI address = new URI(value.text().replaceFirst("/+$", ""));
            if (value.text().matches("https?://.+")) {
                return address;
            }
        } catch (URISyntaxException e) {
            throw value.refusal(ErrorCode.INVALID_CONFIG, "this is not a web address: " + e.getReason());
        }
        throw VALUES.expected(value, "an address that starts with http:// or https://");
    }
}
