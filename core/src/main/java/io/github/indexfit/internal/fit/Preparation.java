package io.github.indexfit.internal.fit;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.coding.CodedColumn;
import io.github.indexfit.internal.coding.Coding;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Spelling;
import io.github.indexfit.internal.grid.GridSearch;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.sample.FeatureOutliers;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Sampler;
import io.github.indexfit.internal.sample.Units;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.ColumnRoles;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Search;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.search.move.LineStart;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.internal.spec.Option;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows made ready for a default estimator.
 *
 * @param coded all rows, coded, in the file's units; in a robust fit those with outlying features have weight 0
 * @param survey of those rows
 */
record Preparation(Coding coding, Rows coded, ColumnStatistics survey, Units units, Problem problem) {
    /** From rows in the table's layout, with NaN for gaps. A number's gaps keep their indicator if it tells something. */
    static Preparation of(Rows source, ColumnStatistics whole, Schema schema, FitOptions options, Sampler.Size size) {
        Coding coding = Coding.of(source, schema, fills(whole, options));
        Preparation complete = of(source, whole, schema, coding, options, size);
        BitSet informative = GapIndicators.informative(complete);
        return informative.cardinality() == coding.numberGaps().length
                ? complete
                : of(source, whole, schema, coding.keeping(schema, informative::get), options, size);
    }

    /** Each feature's mean, if there are gaps to fill now or in later rows. */
    static double @Nullable [] fills(ColumnStatistics survey, FitOptions options) {
        return survey.hasGaps() || options.imputes() ? survey.featureMeans() : null;
    }

    /** Takes one pass, one more to survey coded features, and two more if a robust fit finds rows to set aside. */
    private static Preparation of(
            Rows table, ColumnStatistics whole, Schema schema, Coding coding, FitOptions given, Sampler.Size size) {
        boolean[] linear = linearFeatures(coding, given);
        boolean[][] mask = given.mask();
        FitOptions options = mask == null
                ? given
                : given.with(Option.MASK, Arrays.stream(mask).map(coding::mask).toArray(boolean[][]::new));
        Rows source = coding.view(table);
        Rows rows = source;
        ColumnStatistics survey = coding.isPlain() ? whole : ColumnStatistics.of(rows, options.family());
        Sample raw = SampleDraw.of(rows, survey, size, options);
        boolean robust = options.is(Option.ROBUST);
        if (robust && raw.size() >= Threshold.LEAST_ROWS.count()) {
            FeatureOutliers fence = FeatureOutliers.of(raw);
            if (raw.size() < survey.rows()
                    || Arrays.stream(fence.distances(raw)).anyMatch(d -> d > fence.limit())) {
                rows = fence.trim(source);
                survey = ColumnStatistics.of(rows, options.family());
                raw = SampleDraw.of(rows, survey, size, options);
            }
        }
        Loss loss = new Loss(options.likelihood(schema).adapted(survey.responses()), 1);
        Units units = coding.sharingScales(Units.of(survey, loss.likelihood()));
        if (robust) {
            double[] sorted = Statistics.sorted(Baselines.residuals(raw, loss));
            double spread = Statistics.robustSpread(sorted);
            units = units.withLabels(Statistics.quantile(sorted, 0.5), spread);
            // When most labels are equal, the median residual says nothing about the noise of the others.
            loss = Statistics.quartileSpread(sorted) > 0 ? Loss.robust(1) : Loss.robust(1, 0.5);
        }
        Sample sample = raw.mapped(raw.width(), units::apply);
        Exposures.check(sample, loss);
        if (!robust && loss.likelihood().scaleEstimator().isPresent()) {
            // Starts read residuals before any model has estimated the shape.
            loss = Baselines.constant(sample, loss).loss();
        }
        int[] indexed = varying(units, linear, false);
        int[] separate = varying(units, linear, true);
        Problem problem = SampleDraw.withDesignEffect(
                new Problem(sample, indexed, separate, loss, options, roles(coding, options, units)), whole);
        return new Preparation(coding, rows, survey, units, problem);
    }

    /** The same rows in the basis of a grid's search, for the solver alone. */
    Preparation inBasisOf(GridSearch search) {
        int width = search.basis().width();
        Rows waves = new MappedRows(standardised(), coded.count(), width, search.basis());
        return new Preparation(coding, waves, survey, Units.identity(width), search.problem());
    }

    /** All rows in the solver's units. */
    Rows standardised() {
        return units.view(coded);
    }

    /** The linear model on these rows that a fit is compared with. It selects features where the fit itself must. */
    Fit line(Sample rows) {

        boolean sparse = problem.options().is(Option.SPARSE);
        Problem plain = new Problem(
                rows, problem.indexFeatures(), problem.linearFeatures(), problem.loss(), FitOptions.defaults());
        return Search.alone(plain, LineStart.modelClass(sparse));
    }

    /** Whether the sample leaves rows out, so that the fit must be finished on all of them. */
    boolean subsampled() {
        return problem.all().size() < survey.rows();
    }

    private static ColumnRoles roles(Coding coding, FitOptions options, Units units) {
        List<int[]> categories = coding.columns().stream()
                .filter(CodedColumn::isCategory)
                .map(CodedColumn::features)
                .filter(levels -> levels.length > 1)
                .toList();
        int[] numbers = coding.columns().stream()
                .filter(column -> !column.isCategory())
                .mapToInt(column -> column.slots()[0])
                .toArray();
        int[] smooth = named(coding, options, Option.SMOOTH).stream()
                .mapToInt(column -> column.slots()[0])
                .filter(k -> units.scale()[k] > 0)
                .distinct()
                .sorted()
                .toArray();
        return new ColumnRoles(categories, numbers, smooth, null);
    }

    private static List<CodedColumn> named(Coding coding, FitOptions options, Option option) {
        return positions(coding.columns().stream().map(CodedColumn::column).toList(), options, option).stream()
                .map(coding.columns()::get)
                .toList();
    }

    /** Of the columns that an option names. A column with lags stands for all of them. */
    static List<Integer> positions(List<Column> columns, FitOptions options, Option option) {
        List<String> names = columns.stream().map(Column::name).toList();
        return options.columns(option).stream()
                .flatMap(typed -> {
                    List<Integer> lags = IntStream.range(0, columns.size())
                            .filter(c -> Optional.ofNullable(columns.get(c).lag())
                                    .filter(lag -> Spelling.fold(lag.source()).equals(Spelling.fold(typed)))
                                    .isPresent())
                            .boxed()
                            .toList();
                    return lags.isEmpty()
                            ? Stream.of(Names.find(typed, names, option.flagName() + ": there is no feature column"))
                            : lags.stream();
                })
                .toList();
    }

    private static int[] varying(Units units, boolean[] linear, boolean wanted) {
        int[] features = new int[linear.length];
        int count = 0;
        for (int k = 0; k < linear.length; k++) {
            if (linear[k] == wanted && units.scale()[k] > 0) {
                features[count++] = k;
            }
        }
        return Arrays.copyOf(features, count);
    }

    private static boolean[] linearFeatures(Coding coding, FitOptions options) {
        List<CodedColumn> straight = named(coding, options, Option.LINEAR);
        List<CodedColumn> smooth = named(coding, options, Option.SMOOTH);
        for (CodedColumn column : smooth) {
            if (column.isCategory() || straight.contains(column)) {
                throw new InvalidInputException("--smooth: \"" + column.name()
                        + (column.isCategory()
                                ? "\" is a category, so it has no curve. Give it to --linear."
                                : "\" is in --linear too. Leave it out of one of them."));
            }
        }
        boolean[] linear = new boolean[coding.width()];
        Stream.concat(straight.stream(), smooth.stream())
                .flatMapToInt(column -> Arrays.stream(column.features()))
                .forEach(k -> linear[k] = true);
        if (smooth.isEmpty() && IntStream.range(0, linear.length).allMatch(k -> linear[k])) {
            throw new InvalidInputException(
                    "--linear names every feature, which leaves none for an index. Leave at least one out of it.");
        }
        return linear;
    }
}
