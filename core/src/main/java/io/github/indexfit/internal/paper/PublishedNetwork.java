package io.github.indexfit.internal.paper;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.model.Estimate;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.paper.HeavyBallTrainer.Trained;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A moment start, heavy-ball descent and magnitude pruning, for y ≈ (1/K) Σ relu(wⱼ·x). */
public final class PublishedNetwork {
    /** Starts and masks are found on a subset with this many rows for each weight, and at least FEWEST_SEARCH_ROWS. */
    private static final int SEARCH_ROWS_PER_WEIGHT = 200;

    private static final int FEWEST_SEARCH_ROWS = 20_000;
    private static final double POOR_R2 = 0.05;

    private final Rows rows;
    private final FitOptions options;
    private final Controls controls;
    private final int[][] inputs;
    private final LabelMoments labels;
    private final List<String> warnings = new ArrayList<>();

    private record Attempt(String name, PlainNetwork start, Trained end) {}

    private PublishedNetwork(Rows rows, FitOptions options) {
        this.rows = rows;
        this.options = options;
        this.controls = new Controls(options);
        this.inputs = inputs(options, rows.width());
        this.labels = LabelMoments.of(rows);
    }

    /** Fits the network, with its warnings and starts. The options give a mask, a start or the number of neurons. */
    public static Estimate estimate(Rows rows, FitOptions options) {
        return new PublishedNetwork(LabelMoments.withoutOffsets(rows), options).estimate();
    }

    private static int[][] inputs(FitOptions options, int width) {
        boolean[][] mask = options.mask();
        if (mask == null) {
            double[][] start = options.start();
            return PlainNetwork.denseInputs(
                    options.terms() == 0 && start != null ? start.length : options.terms(), width);
        }
        int[][] inputs = new int[mask.length][];
        for (int j = 0; j < mask.length; j++) {
            boolean[] row = mask[j];
            if (row.length != width) {
                throw new InvalidInputException("--mask: row " + (j + 1) + " has " + row.length
                        + " entries, but the data has " + width + " features. Give one 0 or 1 for each feature.");
            }
            inputs[j] = IntStream.range(0, width).filter(k -> row[k]).toArray();
        }
        return inputs;
    }

    private Estimate estimate() {
        warnings.addAll(GaussianCheck.warnings(rows, PlainNetwork.usedColumns(inputs)));
        options.progress().report("moment start", 0.05);
        PlainNetwork start = start();
        HeavyBallTrainer searcher = trainer(searchRows(start.size()));
        List<Attempt> attempts = attempts(searcher, start);
        options.progress().report("pruning", 0.6);
        List<Trained> path = prune(searcher, attempts.get(0));
        Trained end = path.get(path.size() - 1);
        if (!controls.isLiteral()) {
            Trained last = path.size() > 1 ? searcher.withReversals("after pruning", end.network()) : end;
            options.progress().report("training on all rows", 0.85);
            end = trainer(rows).fully(last.network());
            path.set(path.size() - 1, end);
        }
        PlainNetwork result = end.network();
        controls.trace(Controls.RESULT, 0, end::loss, () -> result.dense(rows.width()));
        List<Summary.PathPoint> points = new ArrayList<>();
        for (Trained point : path) {
            points.add(new Summary.PathPoint(inputs.length, point.network().size(), point.loss()));
        }
        boolean converged = diagnose(end, start.size());
        return new Estimate(withoutEmptyNeurons(end.network()), converged, warnings, describe(attempts), points);
    }

    private PlainNetwork start() {
        double[][] given = controls.start(inputs.length, rows.width());
        if (given != null) {
            return PlainNetwork.of(given, inputs);
        }
        return controls.startsFromMoments() ? MomentStarts.of(rows, inputs, options.seed()) : small(controls.random());
    }

    private PlainNetwork small(SplittableRandom random) {
        return PlainNetwork.random(inputs, 0.1 * Math.sqrt(labels.meanSquare()), random);
    }

    private HeavyBallTrainer trainer(Rows training) {
        return new HeavyBallTrainer(training, options.number(Option.MOMENTUM), controls);
    }

    private Rows searchRows(int weights) {
        long parts = rows.count() / Math.max(FEWEST_SEARCH_ROWS, (long) SEARCH_ROWS_PER_WEIGHT * weights);
        return parts < 2 || controls.fresh() || controls.isLiteral()
                ? rows
                : RowSubset.all(rows, options.seed()).part(0, (int) parts).rows();
    }

    /** The start and, unless the descent is literal, a random one in case the moments were too noisy; the better first. */
    private List<Attempt> attempts(HeavyBallTrainer trainer, PlainNetwork start) {
        options.progress().report("heavy-ball descent", 0.15);
        String name = MomentStarts.sharesInputs(inputs) ? "tensor start" : "masked start";
        if (controls.isLiteral()) {
            String chosen = controls.startsFromMoments() ? name : options.text(Option.START) + " start";
            return List.of(new Attempt(chosen, start, trainer.roughly(chosen, start)));
        }
        Attempt moments = new Attempt(name, start, trainer.withReversals(name, start));
        if (trainer.isExact(moments.end())) {
            return List.of(moments);
        }
        options.progress().report("heavy-ball descent", 0.35);
        PlainNetwork small = small(new SplittableRandom(options.seed()));
        Attempt random = new Attempt("random start", small, trainer.withReversals("random start", small));
        return random.end().loss() < 0.99 * moments.end().loss() ? List.of(random, moments) : List.of(moments, random);
    }

    private List<Trained> prune(HeavyBallTrainer trainer, Attempt best) {
        MagnitudePruning pruning = MagnitudePruning.of(trainer, !options.has(Option.PRUNING));
        if (options.is(Option.REWIND)) {
            pruning = pruning.rewindingTo(best.start());
        }
        int size = best.start().size();
        if (options.keep() > size) {
            warnings.add("--keep " + options.keep() + " is more than the " + size + " weights, so none was pruned.");
        }
        if (options.keep() > 0 || options.keepsAll() || options.mask() != null) {
            return pruning.to(best.end(), options.keep() > 0 ? options.keep() : size);
        }
        // With no size given, the extended BIC chooses one. A floor under the loss keeps differences that come only
        // from unfinished descent out of the comparison.
        double n = (double) searchRows(size).count();
        double price = Math.log(n) + 2 * Math.log(size);
        double floor = 1e-6 * labels.meanSquare() + Double.MIN_NORMAL;
        return pruning.toBest(
                best.end(),
                trained -> n * Math.log(trained.loss() + floor)
                        + price * trained.network().size());
    }

    /** Adds warnings about the trained network, and returns whether the fit counts as converged. */
    private boolean diagnose(Trained end, int firstSize) {
        if (end.ending() == HeavyBallTrainer.Ending.DIVERGED) {
            warnings.add(
                    "Heavy-ball descent diverged, so these are the weights that it started from. Lower --step-size or --momentum.");
            return false;
        }
        if (!end.settled()) {
            warnings.add("Heavy-ball descent did not converge: the loss was still changing at its last step.");
        }
        int size = end.network().size();
        boolean enoughRows = rows.count() >= 1.5 * size;
        // Each weight that is fitted to pure noise explains about 1/n of its variance.
        boolean useful = end.loss() < (1 - POOR_R2) * labels.variance() * (1 - (double) size / rows.count());
        if (!enoughRows) {
            warnings.add(String.format(
                    Locale.ROOT,
                    "Too few rows: %,d cannot pin down %,d weights. Give a sparser --mask or a lower --keep.",
                    rows.count(),
                    size));
        } else if (!useful) {
            warnings.add("The fit is poor: the network does hardly better than a constant, or worse. The published"
                    + " network has no biases, output weights or intercept, and --method auto fits them.");
        } else if (size < firstSize && rows.count() < 4L * firstSize) {
            warnings.add(String.format(
                    Locale.ROOT,
                    "Too few rows to trust the mask: magnitude pruning needs about %,d, four for each weight before"
                            + " pruning, and has %,d. --method auto needs far fewer.",
                    4L * firstSize,
                    rows.count()));
        }
        return end.settled() && enoughRows && useful;
    }

    private static Predictor withoutEmptyNeurons(PlainNetwork network) {
        List<IndexTerm> terms = new ArrayList<>(network.model().terms());
        terms.removeIf(term -> Arrays.stream(term.weights()).allMatch(weight -> weight == 0));
        return new Predictor(0, terms);
    }

    /** A network has no one index, so the overlap of two starts is left undefined. */
    private List<Summary.Start> describe(List<Attempt> attempts) {
        List<Summary.Start> starts = new ArrayList<>();
        for (Attempt attempt : attempts) {
            double share = labels.variance() > 0 ? attempt.end().loss() / labels.variance() : Double.NaN;
            starts.add(new Summary.Start(attempt.name(), share, starts.isEmpty() ? 1 : Double.NaN));
        }
        return starts;
    }
}
