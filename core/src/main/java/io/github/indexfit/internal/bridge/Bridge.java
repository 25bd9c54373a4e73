package io.github.indexfit.internal.bridge;

import io.github.indexfit.IndexModel;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.model.FittedModel;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets the project's other modules wrap and unwrap the public types, whose own signatures name no internal type. Each
 * public type hands over its constructor and its getter when it is initialised.
 */
public final class Bridge {
    private static volatile @Nullable Wrapper<Table, Samples> samples;
    private static volatile @Nullable Wrapper<FittedModel, IndexModel> models;

    private Bridge() {}

    private record Wrapper<I, P>(Function<I, P> wrap, Function<P, I> unwrap) {}

    public static void registerSamples(Function<Table, Samples> wrap, Function<Samples, Table> unwrap) {
        samples = new Wrapper<>(wrap, unwrap);
    }

    public static void registerModels(
            Function<FittedModel, IndexModel> wrap, Function<IndexModel, FittedModel> unwrap) {
        models = new Wrapper<>(wrap, unwrap);
    }

    public static Samples wrap(Table table) {
        initialise(Samples.class);
        return Objects.requireNonNull(samples).wrap().apply(table);
    }

    public static IndexModel wrap(FittedModel model) {
        initialise(IndexModel.class);
        return Objects.requireNonNull(models).wrap().apply(model);
    }

    public static Table unwrap(Samples wrapped) {
        Objects.requireNonNull(wrapped, "samples");
        return Objects.requireNonNull(samples).unwrap().apply(wrapped);
    }

    public static FittedModel unwrap(IndexModel wrapped) {
        Objects.requireNonNull(wrapped, "model");
        return Objects.requireNonNull(models).unwrap().apply(wrapped);
    }

    private static void initialise(Class<?> type) {
        try {
            MethodHandles.lookup().ensureInitialized(type);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
