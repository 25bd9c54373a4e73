package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.coding.CodedColumn;
import io.github.indexfit.internal.coding.CodedModel;
import io.github.indexfit.internal.coding.References;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.Contrast;
import io.github.indexfit.internal.model.Imputation;
import io.github.indexfit.internal.model.Inference;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.Layout;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The coefficients, on the scale of η, of the columns that enter straight terms alone: those that a GLM would print. */
final class Coefficients {
    private final CodedModel model;
    private final Layout layout;

    private final int predictor;

    /** What η stands for: centre + unit · η. */
    private final double centre;

    private final double unit;

    private Coefficients(CodedModel model, Likelihood likelihood, int predictor) {
        this.predictor = predictor;
        centre = model.units().labelCentre() + likelihood.predictorCentre(predictor);
        unit = model.units().labelSpread() * likelihood.predictorUnit(predictor);
        this.model = model;
        layout = new Layout(model.model(), FreeParameters.ALL);
    }

    /** The intercept comes first if every term is straight. It is η with numbers at 0 and categories at their references. */
    static List<Estimand> of(CodedModel model, References references, Likelihood likelihood, int predictor) {
        Coefficients straight = new Coefficients(model, likelihood, predictor);
        List<Estimand> found = new ArrayList<>();
        if (model.model().isPlain()
                && model.model().terms().stream().allMatch(term -> term.curve().isLinear())) {
            found.add(straight.intercept(references));
        }
        for (CodedColumn column : model.coding().columns()) {
            if (model.model().members().isEmpty()
                    && model.model().transformOf(column.slots()[0]) == null
                    && model.uses(column, term -> term.curve().isLinear())
                    && !model.uses(column, term -> !term.curve().isLinear())) {
                int reference = column.isCategory() ? references.of(column) : CodedColumn.NONE;
                IntStream.range(0, column.slots().length)
                        .filter(slot -> slot != reference)
                        .forEach(slot -> found.add(straight.coefficient(column, slot, reference)));
            }
        }
        return found;
    }

    private Estimand coefficient(CodedColumn column, int slot, int reference) {
        int[] features = column.isCategory() ? column.between(slot, reference) : new int[] {column.slots()[slot]};
        double[] step = Arrays.stream(features)
                .mapToDouble(k ->
                        (k == column.slots()[slot] ? 1 : -1) * model.units().scale()[k])
                .toArray();
        Contrast.Change change = column.isCategory()
                ? Contrast.Change.ofLevel(
                        column.name(),
                        column.levels().get(slot),
                        column.levels().get(reference))
                : slot == 0
                        ? Contrast.Change.slope(column.name())
                        : Contrast.Change.ofLevel(column.name(), Imputation.MISSING, null);
        double[] gradient = gradient(features, step);
        return new Estimand(change, Dense.dot(gradient, layout.parameters()), gradient, features, 0);
    }

    private Estimand intercept(References references) {
        double[] origin = new double[model.coding().width()];
        int[] baselines = model.coding().columns().stream()
                .filter(CodedColumn::isCategory)
                .mapToInt(column -> column.slots()[references.of(column)])
                .filter(slot -> slot != CodedColumn.NONE)
                .toArray();
        Arrays.stream(baselines).forEach(slot -> origin[slot] = 1);
        Arrays.setAll(origin, k -> model.standardised(k, origin[k]));
        double[] gradient = gradient(Dense.range(origin.length), origin);
        gradient[predictor] = unit;
        double levels = model.model().terms().stream()
                .mapToDouble(term -> term.loading(predictor) * term.curve().value(0))
                .sum();
        double estimate = centre + unit * levels + Dense.dot(gradient, layout.parameters());
        return new Estimand(Contrast.Change.slope(Inference.INTERCEPT), estimate, gradient, new int[0], 0);
    }

    /** The gradient of the change in η, in the file's units, when these standardised features move by these steps. */
    private double[] gradient(int[] features, double[] steps) {
        double[] gradient = new double[layout.size()];
        for (int j = 0; j < layout.terms(); j++) {
            IndexTerm term = layout.term(j);
            double slope = unit * term.loading(predictor) * term.curve().slope(0);
            for (int m = 0; m < features.length; m++) {
                int k = Arrays.binarySearch(term.support(), features[m]);
                if (k >= 0) {
                    gradient[layout.block(j).weightsAt() + k] = slope * steps[m];
                }
            }
        }
        return gradient;
    }
}
