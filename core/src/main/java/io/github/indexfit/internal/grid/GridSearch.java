package io.github.indexfit.internal.grid;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.penalty.GridPrior;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Criterion;
import io.github.indexfit.internal.search.Outcome;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The search for a model with smooth weights. The usual search runs on the grid's longest waves. More are added while the length
 * scales that it learns ask for them, and an {@link Envelope} if that pays.
 *
 * @param problem in the basis; likewise the outcome
 */
public record GridSearch(WaveBasis basis, Problem problem, Outcome outcome) {
    private static final int FIRST_WAVES = 256;
    private static final int MOST_WAVES = 1200;

    /** The first length scales give the shortest of the first waves this exponent. */
    private static final double FIRST_EXPONENT = 4;

    /** A term wants the waves whose prior variance is within e to this power of the longest one's. */
    private static final double WANTED_EXPONENT = 6;

    /** A basis serves a term if it lacks at most this share of the variance of those waves. */
    private static final double MOST_MISSING = 0.01;

    /** Each round sharpens the envelope, since the weights under the last one have less noise around them. */
    private static final int ENVELOPE_ROUNDS = 2;

    public static GridSearch run(Problem given, Grid grid, Function<Problem, Outcome> search) {
        GridSearch found = first(given, grid, FIRST_WAVES, search);
        // A filter of short waves alone shows nothing among the long ones.
        if (found.lengths().isEmpty() && grid.cells() > FIRST_WAVES) {
            GridSearch finer = first(given, grid, MOST_WAVES, search);
            found = finer.lengths().isEmpty() ? found : finer;
        }
        return found.completed(given).localised(given).completed(given);
    }

    /** On the waves with the fewest cycles across the grid. */
    private static GridSearch first(Problem given, Grid grid, int count, Function<Problem, Outcome> search) {
        double[] unit =
                Arrays.stream(grid.sizes()).mapToDouble(size -> 1e-4 * size).toArray();
        double[] exponents = exponents(grid, unit);
        int[] waves = Dense.largest(Dense.scaled(exponents, -1), count);
        double[] lengths = Dense.scaled(unit, Math.sqrt(FIRST_EXPONENT / exponents[waves[waves.length - 1]]));
        WaveBasis basis = new WaveBasis(grid, given.all().width(), waves, lengths);
        Problem problem = basis.of(given);
        return new GridSearch(basis, problem, search.apply(problem));
    }

    private static double[] exponents(Grid grid, double[] lengths) {
        return IntStream.range(0, grid.cells())
                .mapToDouble(wave -> GridPrior.exponent(grid.frequencies(wave), lengths))
                .toArray();
    }

    /** Those of each term that has weights on the grid. */
    private List<double[]> lengths() {
        Fit fit = outcome.fit();
        return IntStream.range(0, fit.terms().size())
                .filter(j -> basis.usesWaves(fit.term(j)))
                .mapToObj(j -> fit.priors().get(j).lengths(basis))
                .toList();
    }

    private GridSearch completed(Problem given) {
        GridSearch found = this;
        for (int round = 0; round < Threshold.ROUNDS.count(); round++) {
            int[] missing = found.missing(basis.grid());
            if (missing.length == 0) {
                break;
            }
            int[] waves = IntStream.concat(Arrays.stream(found.basis.waves()), Arrays.stream(missing))
                    .toArray();
            found = found.in(given, basis.with(basis.grid(), waves));
        }
        return found;
    }

    /** The training rows alone shape the envelope and judge it, so the held-out scores stay honest. */
    private GridSearch localised(Problem given) {
        GridSearch found = this;
        for (int round = 0;
                round < ENVELOPE_ROUNDS
                        && found.outcome.trained() != null
                        && !found.lengths().isEmpty();
                round++) {
            Fit present = Objects.requireNonNull(found.outcome.trained());
            Envelope envelope = found.envelope(present);
            GridSearch next = found.in(given, basis.with(basis.grid().under(envelope.values()), basis.waves()));
            double gain = Criterion.on(Problem.Split.none(given.outer().fitting()))
                    .gain(
                            found.basis.onCells(present),
                            next.basis.onCells(Objects.requireNonNull(next.outcome.trained())));
            if (!(gain > (round == 0 ? Threshold.PARAMETER_PRICE.get() * envelope.parameters() : 0))) {
                break;
            }
            found = next;
        }
        return found;
    }

    /** One for all of a fit's indices, which count equally. */
    private Envelope envelope(Fit fit) {
        Grid grid = basis.grid();
        double[] energy = new double[grid.cells()];
        for (IndexTerm index : fit.model().indices()) {
            double[] cells = basis.cells(index);
            Arrays.setAll(cells, cell -> cells[cell] / grid.deviations()[cell]);
            double[] unit = Dense.unit(cells);
            Arrays.setAll(energy, cell -> energy[cell] + unit[cell] * unit[cell]);
        }
        return Envelope.of(
                grid.sizes(), energy, fit.priors().get(fit.terms().size() - 1).lengths(basis));
    }

    /** The waves that some term wants and the basis lacks, the most wanted first, up to twice as many as it has. */
    private int[] missing(Grid grid) {
        double[] wanted = new double[grid.cells()];
        for (double[] lengths : lengths()) {
            double[] variances = Arrays.stream(exponents(grid, lengths))
                    .map(s -> s < WANTED_EXPONENT ? Math.exp(-s) : 0)
                    .toArray();
            double total = Arrays.stream(variances).sum();
            Arrays.stream(basis.waves()).forEach(wave -> variances[wave] = 0);
            if (Arrays.stream(variances).sum() > MOST_MISSING * total) {
                Arrays.setAll(wanted, wave -> Math.max(wanted[wave], variances[wave]));
            }
        }
        int count = basis.waves().length;
        return Arrays.stream(Dense.largest(wanted, Math.min(2 * count, MOST_WAVES - count)))
                .filter(wave -> wanted[wave] > 0)
                .toArray();
    }

    /** The same models, solved again in another basis. */
    private GridSearch in(Problem given, WaveBasis other) {
        Problem moved = other.of(given);

        Fit trained = outcome.trained();
        return new GridSearch(
                other,
                moved,
                outcome.with(
                        solved(moved.all(), other.from(basis, outcome.fit())),
                        trained == null ? null : solved(moved.outer().fitting(), other.from(basis, trained))));
    }

    private Fit solved(Sample rows, Fit start) {
        int intervals = start.terms().stream()
                .mapToInt(term -> term.curve().intervals())
                .max()
                .orElse(0);
        return new Refiner(outcome.solver(), intervals)
                .until(Threshold.FINAL_STEPS.count(), 1)
                .solve(rows, start);
    }

    /** The outcome on the coded features. */
    public Outcome onCells() {
        Fit trained = outcome.trained();
        return outcome.with(basis.onCells(outcome.fit()), trained == null ? null : basis.onCells(trained));
    }
}
