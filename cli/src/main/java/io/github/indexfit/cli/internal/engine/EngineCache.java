package io.github.indexfit.cli.internal.engine;

import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.model.FittedModel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The models and commands of the latest requests. Parsing either takes longer than predicting a row. */
final class EngineCache {
    private static final int MOST_ENTRIES = 16;

    // In the order of their last use.
    private final Map<String, FittedModel> models = new LinkedHashMap<>(MOST_ENTRIES, 1, true);
    private final Map<List<String>, Consumer<Terminal>> commands = new LinkedHashMap<>(MOST_ENTRIES, 1, true);

    /** Returns the model's key, which no other engine gives out. */
    String add(FittedModel model) {
        String key = UUID.randomUUID().toString();
        models.put(key, model);
        trim(models);
        return key;
    }

    @Nullable
    FittedModel model(String key) {
        return models.get(key);
    }

    Consumer<Terminal> command(List<String> arguments) {
        Consumer<Terminal> command = commands.computeIfAbsent(arguments, Queries::parse);
        trim(commands);
        return command;
    }

    private static void trim(Map<?, ?> entries) {
        if (entries.size() > MOST_ENTRIES) {
            entries.remove(entries.keySet().iterator().next());
        }
    }
}
