package dev.daybreak.engine;

import com.google.common.base.Suppliers;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Finds engines on the class path, and then in the folders of {@code lib/engines}. Each of those has a class loader of
 * its own, so its libraries cannot displace Daybreak's, and no jar of it is opened until some task asks for it.
 */
final class Providers {
    private static final Map<String, Engine.Provider> BUILT_IN = seenBy(Providers.class.getClassLoader());
    private static final Supplier<Map<String, Engine.Provider>> ALL = Suppliers.memoize(Providers::all);

    private Providers() {}

    static Engine.Provider named(String name) {
        Engine.Provider provider = (BUILT_IN.containsKey(name) ? BUILT_IN : ALL.get()).get(name);
        if (provider == null) {
            throw new DaybreakException(
                    ErrorCode.UNSUPPORTED,
                    "no engine %s; this installation has %s"
                            .formatted(name, String.join(", ", ALL.get().keySet())));
        }
        return provider;
    }

    private static Map<String, Engine.Provider> all() {
        URL ownJar = Providers.class.getProtectionDomain().getCodeSource().getLocation();
        Map<String, Engine.Provider> all = new TreeMap<>(BUILT_IN);
        for (Path folder : Disk.list(Path.of(URI.create(ownJar.toString())).resolveSibling("engines"))) {
            URL[] jars = Disk.list(folder).stream()
                    .sorted()
                    .map(jar -> Disk.unchecked(jar.toUri()::toURL))
                    .toArray(URL[]::new);
            all.putAll(seenBy(new URLClassLoader(jars, Providers.class.getClassLoader())));
        }
        return all;
    }

    private static Map<String, Engine.Provider> seenBy(ClassLoader loader) {
        Map<String, Engine.Provider> found = new TreeMap<>();
        ServiceLoader.load(Engine.Provider.class, loader).forEach(provider -> found.put(provider.name(), provider));
        return found;
    }
}
