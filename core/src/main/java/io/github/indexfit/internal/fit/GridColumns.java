package io.github.indexfit.internal.fit;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.feature.FeatureColumns;
import io.github.indexfit.internal.grid.Grid;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.internal.penalty.GridPrior;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the columns that {@code --shape} lays on its grid: the numbers that enter an index, but for the target's history. */
final class GridColumns {
    private GridColumns() {}

    /** Their positions in the schema; none if there is no grid. */
    static int[] of(Schema schema, FitOptions options) {
        if (!options.has(Option.SHAPE)) {
            return new int[0];
        }
        Set<Integer> apart = Stream.of(Option.LINEAR, Option.SMOOTH)
                .flatMap(option -> Preparation.positions(schema.columns(), options, option).stream())
                .collect(Collectors.toSet());
        int[] numbers = IntStream.range(0, schema.columns().size())
                .filter(c -> schema.columns().get(c).kind() != Column.Kind.CATEGORY && !apart.contains(c))
                .toArray();
        BigInteger cells = Arrays.stream(options.shape())
                .mapToObj(BigInteger::valueOf)
                .reduce(BigInteger.ONE, BigInteger::multiply);
        int[] stimuli = Arrays.stream(numbers)
                .filter(c -> !schema.isHistory(schema.columns().get(c)))
                .toArray();
        // A history alone may be the filter.
        numbers = stimuli.length > 0 ? stimuli : numbers;
        if (!cells.equals(BigInteger.valueOf(numbers.length))) {
            throw new InvalidInputException(
                    "--shape " + options.text(Option.SHAPE) + " has " + cells + " cells, but the index has "
                            + numbers.length + (numbers.length == 1 ? " numeric column" : " numeric columns")
                            + ". Correct the shape, or give the columns that are not on the grid to --linear or --ignore.");
        }
        return numbers;
    }

    /** The grid of a prepared table. */
    static Grid grid(Schema schema, Preparation prepared) {
        FitOptions options = prepared.problem().options();
        int[] features = Arrays.stream(of(schema, options))
                .map(c -> prepared.coding().columns().get(c).slots()[0])
                .toArray();
        return Grid.of(options.shape(), features, prepared.units().scale());
    }

    /** What a model's summary says of term j's grid; null if the term is not on one. */
    static TermSummary.@Nullable Filter filter(Schema schema, FitOptions options, Fit fit, int j) {
        GridPrior prior = fit.columns().grid();
        if (prior == null || Arrays.stream(fit.term(j).support()).allMatch(k -> prior.frequencies(k).length == 0)) {
            return null;
        }
        return new TermSummary.Filter(
                options.shape(),
                Arrays.stream(of(schema, options))
                        .map(new FeatureColumns(schema)::firstFeature)
                        .toArray(),
                fit.priors().get(j).lengths(prior));
    }
}
