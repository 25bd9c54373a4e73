package io.github.indexfit.internal.paper;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.hermite.LinkAnalysis;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.Estimate;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.moment.ChowPca;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.ScaledLink;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Chow tensor PCA followed by Riemannian descent on the truncated loss, for y ≈ g(w·x) with a unit w. */
public final class PublishedSingleIndex {
    private static final double SETTLED_MOVE = 1e-3;

    /** The step length that counts as converged with fresh batches, whose sampling noise keeps steps from vanishing. */
    private static final double SETTLED_FRESH_MOVE = 0.1;

    private static final double POOR_R2 = 0.05;
    private static final double WORST_SCALE = 2;

    /** A coefficient below this share of the link's largest is a poor choice of degree. */
    private static final double FAINT = 0.1;

    private PublishedSingleIndex() {}

    /** The unit w of y ≈ g(w·x), with every step on all rows. */
    public static double[] direction(Rows rows, Expression link, long seed) {
        return direction(rows, LinkAnalysis.of(link), false, seed);
    }

    /** The unit w of y ≈ g(w·x). With fresh batches, half the rows give the start and each step has rows of its own. */
    public static double[] direction(Rows rows, LinkAnalysis link, boolean freshBatches, long seed) {
        return run(rows, link, LabelMoments.of(rows).mean(), Controls.defaults(seed, freshBatches))
                .direction();
    }

    /** The unit w, up to sign, for an unknown link: the coefficient at the degree is measured at the start. */
    public static double[] direction(Rows rows, int degree, long seed) {
        double mean = LabelMoments.of(rows).mean();
        double[] start = ChowPca.direction(rows, degree, mean, seed);
        double coefficient = TruncatedLoss.at(start, rows, degree, mean).correlation();
        if (Math.abs(coefficient) < Double.MIN_NORMAL) {
            return start;
        }
        return new SphereDescent(degree, coefficient, mean, SphereDescent.RATE)
                .onAllRows(rows, start)
                .direction();
    }

    /** Descends on all rows from any unit start, and settles the sign by {@link #oriented} and {@link #betterSign}. */
    public static double[] descend(Rows rows, LinkAnalysis link, double[] start) {
        SphereDescent descent = descent(link, LabelMoments.of(rows).mean(), SphereDescent.RATE);
        return betterSign(
                rows,
                link,
                descent.onAllRows(rows, oriented(rows, descent, start)).direction());
    }

    /** Of w and −w, the one with the lower squared loss under the link. */
    public static double[] betterSign(Rows rows, LinkAnalysis link, double[] w) {
        if (link.isEven()) {
            return w;
        }
        double[] opposite = Dense.scaled(w, -1);
        return LabelMoments.loss(rows, model(link.link(), opposite)) < LabelMoments.loss(rows, model(link.link(), w))
                ? opposite
                : w;
    }

    /** Exactly g(w·x). */
    public static Predictor model(Expression link, double[] w) {
        return new Predictor(0, List.of(IndexTerm.of(w, new ScaledLink(link, 1, 1, 0))));
    }

    /** The descent for labels that are not standardised: its coefficient is scaled by the link's standard deviation. */
    public static SphereDescent descent(LinkAnalysis link, double labelMean, double rate) {
        return new SphereDescent(
                link.tractableExponent(), link.leadingCoefficient() * link.standardDeviation(), labelMean, rate);
    }

    /** Fits the index, with its warnings. */
    public static Estimate estimate(Rows source, FitOptions options) {
        LinkAnalysis whole = LinkAnalysis.of(Objects.requireNonNull(options.link()));
        LinkAnalysis link = options.has(Option.DEGREE) ? whole.atDegree(options.integer(Option.DEGREE)) : whole;
        Controls controls = new Controls(options);
        int degree = link.tractableExponent();
        boolean fresh = controls.fresh();
        Rows rows = LabelMoments.withoutOffsets(source);
        List<String> warnings = new ArrayList<>(GaussianCheck.warnings(rows, Dense.range(rows.width())));
        LabelMoments labels = LabelMoments.of(rows);
        options.progress().report("tensor PCA and descent", 0.1);
        SphereDescent.End end = run(rows, link, labels.mean(), controls);
        options.progress().report("checking the fit", 0.9);
        Predictor model = model(link.link(), end.direction());
        double share = labels.variance() > 0 ? LabelMoments.loss(rows, model) / labels.variance() : Double.NaN;
        double scale =
                TruncatedLoss.at(end.direction(), rows, degree, labels.mean()).correlation()
                        / (link.leadingCoefficient() * link.standardDeviation());
        List<String> faults = faults(end.lastMove(), fresh, share, scale);
        warnings.addAll(faults);
        // The fresh schedule spends only half of the rows on the start, and a thirtieth on each step.
        double needed = link.rowsNeeded(rows.width()).publishedAlgorithm() * (fresh ? 2.5 : 1);
        if (rows.count() < needed / 2
                && Math.abs(link.leadingCoefficient()) < FAINT * Math.abs(link.coefficient(link.strongestDegree()))) {
            warnings.add(String.format(
                    Locale.ROOT,
                    "Too few rows for degree %d, where the link's coefficient is only %.2g. Try --degree %d, where it is %.2g.",
                    degree,
                    link.leadingCoefficient(),
                    link.strongestDegree(),
                    link.coefficient(link.strongestDegree())));
        } else if (rows.count() < needed / 2) {
            warnings.add(String.format(
                    Locale.ROOT,
                    "Too few rows: with this link and %,d features the published method needs about %,.0f for an"
                            + " accurate direction, and has %,d. --method auto usually needs far fewer.",
                    rows.width(),
                    needed,
                    rows.count()));
        }
        String start = controls.startsFromMoments() ? "tensor PCA" : options.text(Option.START) + " start";
        List<Summary.Start> starts = List.of(new Summary.Start(start + ", degree " + degree, share, 1));
        return new Estimate(model, faults.isEmpty(), warnings, starts, List.of());
    }

    /** The reasons not to call a fit converged, from its loss as a share of a constant's and the labels' scale. */
    private static List<String> faults(double lastMove, boolean fresh, double share, double scale) {
        List<String> faults = new ArrayList<>();
        if (lastMove == Double.POSITIVE_INFINITY) {
            faults.add("The descent took no step, so this is its start.");
        } else if (!(lastMove <= (fresh ? SETTLED_FRESH_MOVE : SETTLED_MOVE))) {
            faults.add("The descent did not converge: the direction was still moving at its last step.");
        }
        if (!(share < 1 - POOR_R2)) {
            faults.add("The fit is poor: g(w·x) does hardly better than a constant, or worse. The published method"
                    + " fits no scale or shift, and --method auto fits both.");
        } else if (scale < 1 / WORST_SCALE || scale > WORST_SCALE) {
            faults.add(String.format(
                    Locale.ROOT,
                    "The fit is poor: along the direction found, the response is %.2g times the size of the link."
                            + " The published method fits no scale, and --method auto does.",
                    scale));
        }
        return faults;
    }

    private static SphereDescent.End run(Rows rows, LinkAnalysis link, double mean, Controls controls) {
        // The gradient of the standardised loss is −2G, so the step size η is the rate over 2k|c|.
        double perStepSize = 2 * link.tractableExponent() * Math.abs(link.leadingCoefficient());
        double usual = controls.fresh() ? SphereDescent.PRINTED_RATE : SphereDescent.RATE;
        SphereDescent descent =
                descent(link, mean, controls.fixesStepSize() ? perStepSize * controls.stepSizeOr(0) : usual);
        RowSubset all = RowSubset.all(rows, controls.options().seed());
        boolean halves = controls.fresh() && controls.startsFromMoments();
        double[] start = start(halves ? all.part(0, 2).rows() : rows, descent, controls);
        int steps = controls.stepsOr(controls.fresh() ? SphereDescent.FRESH_STEPS : SphereDescent.STEPS);
        SphereDescent.End end = descent.run(
                controls.fresh() ? controls.batches(halves ? all.part(1, 2) : all, steps) : step -> rows,
                start,
                steps,
                !controls.fresh() && !controls.fixesSteps(),
                (w, step) -> trace(controls, "descent", step, rows, link, w));
        double[] result = betterSign(rows, link, end.direction());
        trace(controls, Controls.RESULT, 0, rows, link, result);
        return new SphereDescent.End(result, end.lastMove());
    }

    private static void trace(Controls controls, String stage, int step, Rows rows, LinkAnalysis link, double[] w) {
        controls.trace(
                stage, step, () -> LabelMoments.loss(rows, model(link.link(), w)), () -> new double[][] {w.clone()});
    }

    /** A given start keeps its sign. */
    private static double[] start(Rows rows, SphereDescent descent, Controls controls) {
        double[][] given = controls.start(1, rows.width());
        if (given != null) {
            if (Dense.length(given[0]) == 0) {
                throw new InvalidInputException(
                        "--start is all zeros, and so has no direction. Give a weight that is not 0.");
            }
            return Dense.unit(given[0]);
        }
        long seed = controls.options().seed();
        return oriented(
                rows,
                descent,
                controls.startsFromMoments()
                        ? ChowPca.direction(rows, descent.degree(), descent.labelMean(), seed)
                        : Dense.unit(Dense.gaussian(rows.width(), controls.random())));
    }

    /** At an odd degree, the sign of the start whose correlation has the sign of the link's coefficient. */
    private static double[] oriented(Rows rows, SphereDescent descent, double[] start) {
        if (descent.degree() % 2 == 0) {
            return start;
        }
        double correlation = TruncatedLoss.at(start, rows, descent.degree(), descent.labelMean())
                .correlation();
        return correlation * descent.coefficient() < 0 ? Dense.scaled(start, -1) : start;
    }
}
