package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.coding.CodedModel;
import io.github.indexfit.internal.coding.SavedTerm;
import io.github.indexfit.internal.ensemble.Ensemble;
import io.github.indexfit.internal.inference.Conformal;
import io.github.indexfit.internal.inference.ResidualQuantiles;
import io.github.indexfit.internal.inference.SpreadRegression;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Output;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.model.Calibration;
import io.github.indexfit.internal.model.Levels;
import io.github.indexfit.internal.model.LocalQuantiles;
import io.github.indexfit.internal.model.LocalSpread;
import io.github.indexfit.internal.model.OutputCalibrations;
import io.github.indexfit.internal.model.Polyline;
import io.github.indexfit.internal.model.QuantileTable;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Predictor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Makes a model's prediction intervals. The spread and the shape of the noise are learned from the saved model's residuals
 * on the sample, and then calibrated on the rows that were left out of the search.
 */
final class Calibrator {
    /** How many columns, and how many indices, are tried as drivers of the spread. */
    private static final int MOST_CANDIDATES = 5;

    /** What the spread's first dependence on η must gain in χ², beyond the price of its parameters. */
    private static final double PREDICTOR_PRICE = 1;

    /** Its multiples, modulo 1, fill the unit interval evenly. */
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    private final Preparation prepared;
    private final Likelihood likelihood;
    private final CalibrationRows rows;
    private final double designEffect;

    private Calibrator(Preparation prepared, Output output, List<Ensemble.Validated> parts) {
        this.prepared = prepared;
        likelihood = output.likelihood();
        rows = new CalibrationRows(parts, output);
        designEffect = prepared.problem().loss().designEffect();
    }

    /**
     * The fits are in the solver's units. The trained one never saw the held-out fold.
     *
     * @param validated if there are any, they stand in for a saved model that follows its own rows too closely to learn from
     */
    static Calibration of(Preparation prepared, Fit trained, Fit saved, List<Ensemble.Validated> validated) {
        Likelihood likelihood = saved.loss().likelihood();
        if (!likelihood.predictsMean() || likelihood.range().classes() > 2) {
            return Calibration.NONE;
        }
        Problem.Split split = prepared.problem().outer();
        List<Ensemble.Validated> parts = new ArrayList<>(
                validated.isEmpty() ? List.of(new Ensemble.Validated(split.fitting(), saved.model())) : validated);
        parts.add(0, new Ensemble.Validated(split.scoring(), validated.isEmpty() ? saved.model() : trained.model()));
        List<Calibration> each = new ArrayList<>();
        for (Output output : likelihood.outputs()) {
            Calibrator calibrator = new Calibrator(prepared, output, parts);
            each.add(
                    likelihood.range().binary()
                            ? calibrator.cutoffs(trained.model())
                            : calibrator.quantiles(
                                    trained.model(),
                                    saved.model(),
                                    prepared.survey().response(each.size())));
        }
        return each.size() == 1 ? each.get(0) : new OutputCalibrations(List.copyOf(each));
    }

    private Calibration cutoffs(Predictor trained) {
        return Conformal.cutoffs(
                means(rows.heldOutPredictor(trained)),
                Arrays.copyOf(rows.labels(), rows.heldOut()),
                Levels.supportedBy(rows.size()));
    }

    private Calibration quantiles(Predictor trained, Predictor saved, ColumnStatistics.Response response) {
        boolean whole = !response.fractional() && likelihood.range().greatest() > 1;
        double[] y = inFileUnits(rows.labels());
        double[] eta = inFileUnits(rows.predictor());
        double[] means = means(eta);
        double[] spreads = new double[y.length];
        double[] sizes = new double[y.length];
        double[] doubts = rows.doubts(saved);
        for (int i = 0; i < y.length; i++) {
            y[i] += whole ? (i + 1) * GOLDEN_RATIO % 1 - 0.5 : 0;
            spreads[i] = LocalQuantiles.familySpread(likelihood, means[i], whole) * doubts[i];
            sizes[i] = Math.abs(y[i] - means[i]) / spreads[i];
        }
        if (!Double.isFinite(Statistics.mean(sizes))) {
            return Calibration.NONE;
        }
        SpreadRegression regression = new SpreadRegression(sizes, 1 + 2 * MOST_CANDIDATES, designEffect);
        LocalSpread spread = spread(regression, eta, saved);
        for (int i = 0; i < y.length; i++) {
            spreads[i] *= regression.spread(i);
        }
        double[] residuals = standardised(y, means, spreads);
        QuantileTable table = Conformal.stretch(
                ResidualQuantiles.of(eta, residuals, Levels.supportedBy(y.length), designEffect),
                Arrays.copyOf(eta, rows.heldOut()),
                Arrays.copyOf(residuals, rows.heldOut()),
                standardised(y, means(inFileUnits(rows.heldOutPredictor(trained))), spreads),
                1 + designEffect * (regression.parameters() - 1.0) / y.length);
        // A response that never changed its sign is taken to keep it.
        double least = response.least() >= 0 ? 0 : Double.NEGATIVE_INFINITY;
        double greatest =
                response.greatest() <= 0 && least < 0 ? 0 : likelihood.range().greatest();
        return new LocalQuantiles(y.length, spread, table, whole, least, greatest);
    }

    /** A driver pays the price of the extended BIC for being picked from many. */
    private LocalSpread spread(SpreadRegression regression, double[] eta, Predictor saved) {
        regression.add(eta, PREDICTOR_PRICE);
        double price =
                Math.log(rows.size()) + 2 * Math.log(prepared.problem().all().width() + 1);
        List<IndexTerm> candidates = new ArrayList<>();
        double[] associations = rows.associations(regression.unexplained());
        for (int k : Dense.largest(associations, Math.min(MOST_CANDIDATES, associations.length))) {
            if (associations[k] > price) {
                candidates.add(new IndexTerm(new int[] {k}, new double[] {1}, new Line(1, 0)));
            }
        }
        for (IndexTerm term : saved.indices().stream()
                .limit(saved.transforms().isEmpty() ? MOST_CANDIDATES : 0)
                .toList()) {
            candidates.add(new IndexTerm(term.support(), term.weights(), new Line(1, 0)));
        }
        boolean[] kept = new boolean[candidates.size()];
        for (int c = 0; c < kept.length; c++) {
            kept[c] = regression.add(rows.index(candidates.get(c)), price);
        }
        List<LocalSpread.Driver> drivers = new ArrayList<>();
        for (int c = 0; c < kept.length; c++) {
            if (kept[c]) {
                drivers.add(inFileUnits(candidates.get(c), regression.curve(1 + c)));
            }
        }
        return new LocalSpread(regression.curve(0), List.copyOf(drivers));
    }

    /** A driver's index is restored as a model's is, and its knots move with it. */
    private LocalSpread.Driver inFileUnits(IndexTerm index, Polyline curve) {
        SavedTerm saved =
                new CodedModel(prepared.coding(), prepared.units(), new Predictor(0, List.of(index))).saved(0);
        double[] knots = new double[curve.knots().length];
        for (int k = 0; k < knots.length; k++) {
            knots[k] = (curve.knots()[k] - saved.shift()) / saved.length();
        }
        return new LocalSpread.Driver(
                saved.index().support(), saved.index().weights(), new Polyline(knots, curve.values()));
    }

    /** Overwrites labels, or values of η. */
    private double[] inFileUnits(double[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = prepared.units().labelCentre() + prepared.units().labelSpread() * values[i];
        }
        return values;
    }

    private double[] means(double[] eta) {
        double[] means = new double[eta.length];
        for (int i = 0; i < means.length; i++) {
            means[i] = likelihood.mean(eta[i]);
        }
        return means;
    }

    /** One residual for each mean. */
    private static double[] standardised(double[] y, double[] means, double[] spreads) {
        double[] residuals = new double[means.length];
        for (int i = 0; i < residuals.length; i++) {
            residuals[i] = (y[i] - means[i]) / spreads[i];
        }
        return residuals;
    }
}
