package io.github.indexfit.internal.bridge;

import io.github.indexfit.IndexModel;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.convert.Wrappers;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.model.FittedModel;
import java.util.Objects;

/** Lets the project's other modules wrap and unwrap the public types, whose own signatures name no internal type. */
public final class Bridge {
    private Bridge() {}

    public static Samples wrap(Table table) {
        return Wrappers.wrap(Samples.class, table);
    }

    public static IndexModel wrap(FittedModel model) {
        return Wrappers.wrap(IndexModel.class, model);
    }

    public static Table unwrap(Samples samples) {
        return Wrappers.unwrap(Table.class, Objects.requireNonNull(samples, "samples"));
    }

    public static FittedModel unwrap(IndexModel model) {
        return Wrappers.unwrap(FittedModel.class, Objects.requireNonNull(model, "model"));
    }
}
