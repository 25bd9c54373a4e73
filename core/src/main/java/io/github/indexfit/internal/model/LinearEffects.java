package io.github.indexfit.internal.model;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the change in η that goes with an effect, where its column enters through straight terms alone. */
public final class LinearEffects {
    private final Map<List<@Nullable String>, Contrast> coefficients = new HashMap<>();

    public LinearEffects(FittedModel model) {
        for (Contrast coefficient : model.summary().inference().coefficients().list()) {
            coefficients.put(key(coefficient.change()), coefficient);
        }
    }

    /** Whether every term is straight. Only such a model has an intercept among its coefficients. */
    public static boolean isStraight(FittedModel model) {
        List<Contrast> list = model.summary().inference().coefficients().list();
        return !list.isEmpty() && list.get(0).change().column().equals(Inference.INTERCEPT);
    }

    /** The same change on the scale of η, or null. A coefficient for one unit is stretched between a number's two values. */
    public @Nullable Contrast of(Contrast effect) {
        Contrast.Change change = effect.change();
        Contrast found = coefficients.get(key(change));
        if (found == null || change.isSlope() || !found.change().isSlope()) {
            return found;
        }
        double step = change.to() - change.from();
        return new Contrast(change, step * found.estimate(), step * found.standardError(), found.degreesOfFreedom());
    }

    private static List<@Nullable String> key(Contrast.Change change) {
        return Arrays.asList(change.column(), change.level(), change.response());
    }
}
