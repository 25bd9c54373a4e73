package io.github.indexfit.cli.internal.engine;

import io.github.indexfit.internal.model.FittedModel;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The models of the latest requests, so that a prediction need not send and parse its model again. */
final class ModelCache {
    private static final int MOST_MODELS = 16;

    /** The least recently used comes first. */
    private final Map<String, FittedModel> models = new LinkedHashMap<>(MOST_MODELS, 1, true);

    /** Returns the model's key, which no other engine gives out. */
    String add(FittedModel model) {
        if (models.size() == MOST_MODELS) {
            models.remove(models.keySet().iterator().next());
        }
        String key = UUID.randomUUID().toString();
        models.put(key, model);
        return key;
    }

    @Nullable
    FittedModel get(String key) {
        return models.get(key);
    }
}
