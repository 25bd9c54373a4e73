package io.github.indexfit.internal.fit;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.coding.CodedColumn;
import io.github.indexfit.internal.coding.CodedModel;
import io.github.indexfit.internal.coding.References;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.inference.ActiveSubspace;
import io.github.indexfit.internal.inference.ColumnTests;
import io.github.indexfit.internal.inference.ContrastErrors;
import io.github.indexfit.internal.inference.Covariance;
import io.github.indexfit.internal.inference.Effects;
import io.github.indexfit.internal.inference.FeatureRanges;
import io.github.indexfit.internal.inference.Importance;
import io.github.indexfit.internal.inference.Reliability;
import io.github.indexfit.internal.inference.SavedCovariance;
import io.github.indexfit.internal.inference.SobolIndices;
import io.github.indexfit.internal.inference.TermErrors;
import io.github.indexfit.internal.inference.TermStatistics;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.model.ColumnSummary;
import io.github.indexfit.internal.model.Contrast;
import io.github.indexfit.internal.model.Contrasts;
import io.github.indexfit.internal.model.Imputation;
import io.github.indexfit.internal.model.Inference;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.Spline;
import io.github.indexfit.internal.term.SplineBasis;
import io.github.indexfit.internal.term.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Measures a fitted model on its rows, and describes it in the file's units, with its terms in order. */
final class Measurement {
    private final CodedModel model;
    private final Rows coded;
    private final Sample sample;
    /** The sample as the terms read it. */
    private final Sample read;

    private final ColumnStatistics survey;
    private final FitOptions options;
    private final Likelihood likelihood;
    private final TermStatistics profile;

    /** A model as it is saved, with what is known about it. */
    record Description(
            Likelihood likelihood,
            @Nullable Imputation imputation,
            Predictor predictor,
            Scores scores,
            List<TermSummary> terms,
            double[] averageEffects,
            Inference inference) {}

    /**
     * Takes one pass over the table.
     *
     * @param coded the rows that the fit used, coded, in the file's units; {@code survey} is theirs
     * @param sample some of them, in the solver's units
     */
    Measurement(
            CodedModel model,
            Likelihood likelihood,
            Rows table,
            Rows coded,
            Sample sample,
            ColumnStatistics survey,
            FitOptions options) {
        this.model = model;
        this.coded = coded;
        this.sample = sample;
        read = sample.through(model.model());
        this.survey = survey;
        this.options = options;
        this.likelihood = likelihood;
        profile = TermStatistics.of(model.coding().filled(table), model.saved(), likelihood, survey.meanWeight());
        Scores scores = profile.tally().scores(1);
        if (!Double.isFinite(scores.deviance()
                + (likelihood.description().hits() == null && scores.outputs().isEmpty() ? scores.rmse() : 0))) {
            throw new InvalidInputException("The fitted model's predictions are not finite on these rows. "
                    + "Check that the link is defined for every z, or use --link learn.");
        }
    }

    /** Whether the model tells two outcomes apart without error. */
    boolean separates() {
        return likelihood.range().classes() > 0 && profile.tally().separates();
    }

    /** The classes, among these outputs, that the model tells from all the others without error. */
    List<String> separatedClasses(List<String> outputs) {
        return profile.tally().separatedClasses().mapToObj(outputs::get).toList();
    }

    /** One pass. Only the {@code counted} features get degrees of freedom. */
    Reliability reliability(int[] counted, boolean[] collinear) {
        return Reliability.of(coded, survey, model.units(), likelihood, counted, collinear);
    }

    /** One pass. The means are those of the table's own features, and the names those of the outputs. {@code filters} gives each term's grid, and {@code trained} is the model of fewer rows, if there is one. */
    Description describe(
            List<String> outputs,
            FitErrors errors,
            References references,
            double[] featureMeans,
            double straightLinkPValue,
            IntFunction<TermSummary.@Nullable Filter> filters,
            ActiveSubspace.@Nullable Refit trained) {
        List<Integer> order = order();
        Predictor saved = bounded(
                model.saved().withTerms(order.stream().map(this::savedTerm).toList()),
                errors.reliability().ranges());
        Covariance covariance = errors.covariance();
        FeatureRanges ranges = errors.reliability().ranges();
        List<Effects> effects = IntStream.range(0, outputs.size())
                .mapToObj(output -> new Effects(
                        coded,
                        sample,
                        model,
                        likelihood,
                        output,
                        ranges,
                        references,
                        profile,
                        covariance != null,
                        options.seed()))
                .toList();
        ContrastErrors contrasts =
                new ContrastErrors(errors.reliability(), errors.unshrunken(), errors.degrees(), outputs);
        PlainLine plain = errors.plain();
        double parameters = errors.effectiveParameters();
        // Cauchy's loss is no likelihood of the responses, and outliers would swamp Pearson's statistic. An ensemble
        // has no count of parameters to set against its own.
        boolean defined = !options.is(Option.ROBUST) && model.model().members().isEmpty();
        double logLikelihood = defined ? finite(profile.logLikelihood(likelihood)) : Double.NaN;
        // A mix has no count of parameters. Its own rows flatter it, so it has no Pearson estimate either.
        double spare = (double) survey.rows() - parameters;
        Contrasts ofColumns = contrasts.ofColumns(effects);
        Inference inference = new Inference(
                ofColumns,
                contrasts.ofGaps(effects),
                plain == null
                        ? contrasts.ofCoefficients(model, references, likelihood)
                        : new ContrastErrors(errors.reliability(), plain.covariance(), errors.degrees(), outputs)
                                .ofCoefficients(plain.model(), references, likelihood),
                columns(ranges, errors.pValues(), ofColumns.list()),
                featureMeans,
                logLikelihood,
                parameters,
                2 * (parameters + likelihood.nuisanceParameters() - logLikelihood),
                likelihood.reportedDispersion(
                        !options.is(Option.ROBUST) && spare >= 1 ? finite(profile.pearson() / spare) : Double.NaN),
                straightLinkPValue,
                ActiveSubspace.of(sample, model, likelihood, survey, trained),
                covariance == null ? null : SavedCovariance.of(covariance, model, saved, order, errors.degrees()));
        List<TermSummary> terms = order.stream()
                .flatMap(j -> IntStream.range(
                                0, model.model().terms().get(j).curve().indices())
                        .mapToObj(m -> summarise(j, m, errors).withFilter(filters.apply(j))))
                .toList();
        return new Description(
                likelihood,
                model.coding().imputation(),
                saved,
                profile.tally().scores(1),
                terms,
                effects.size() == 1 ? effects.get(0).averages() : Dense.filled(model.tableWidth(), Double.NaN),
                inference);
    }

    /** The model {@code auto} holds each number within its range, also where it is a single index. */
    private Predictor bounded(Predictor saved, FeatureRanges ranges) {
        if (options.kind() != ModelKind.AUTO || !saved.isPlain()) {
            return saved;
        }
        return saved.withTransforms(model.coding().columns().stream()
                .filter(column -> !column.isCategory() && model.uses(column, term -> true))
                .map(column -> Transform.clamp(
                        column.first(), ranges.lowest(column.slots()[0]), ranges.highest(column.slots()[0])))
                .toList());
    }

    private static double finite(double value) {
        return Double.isFinite(value) ? value : Double.NaN;
    }

    /** The largest term first, and a linear part last. Neurons of a given mask keep the mask's order. */
    private List<Integer> order() {
        return IntStream.range(0, model.model().terms().size())
                .boxed()
                .sorted(Comparator.<Integer, Boolean>comparing(this::isLinearPart)
                        .thenComparingDouble(j -> options.mask() == null ? -profile.share(j) : 0))
                .toList();
    }

    /** A single index is one even if its link is straight. */
    private boolean isLinearPart(int j) {
        List<IndexTerm> terms = model.model().terms();
        return terms.get(j).curve().isLinear()
                && !(options.kind().hasOneIndex() && likelihood.predictors() == 1 && j == terms.size() - 1);
    }

    private IndexTerm savedTerm(int j) {
        IndexTerm term = model.saved().terms().get(j);
        Curve curve = term.curve();
        if (!curve.isLinear() || isLinearPart(j)) {
            return term;
        }
        double lowest = profile.lowest(j, 0);
        double highest =
                profile.highest(j, 0) > lowest ? profile.highest(j, 0) : lowest + Math.max(1, Math.abs(lowest));
        return term.withCurve(
                Spline.straight(new SplineBasis(new double[] {lowest, highest}), curve.slope(0), curve.value(0)));
    }

    private TermSummary summarise(int j, int m, FitErrors errors) {
        IndexTerm solved = model.model().terms().get(j);
        int[] inputs = model.saved().terms().get(j).support();
        double[] weights = model.saved().terms().get(j).weightsOf(m);
        double[] deviations = Arrays.stream(inputs)
                .mapToDouble(input -> deviation(model.sources(input).findFirst().orElseThrow()))
                .toArray();
        double spread = Statistics.deviation(read.index(solved.index(m)));
        double[] standardized = new double[inputs.length];
        Arrays.setAll(
                standardized, k -> spread > 0 ? weights[k] * model.saved(j, m).length() * deviations[k] / spread : 0);
        double share = profile.share(j) * Importance.amongIndices(read, solved)[m];
        double lowest = profile.lowest(j, m);
        double highest = profile.highest(j, m);
        Covariance covariance = errors.covariance();
        Covariance unshrunken = errors.unshrunken();
        if (covariance == null || unshrunken == null || inputs.length == 0) {
            return new TermSummary(
                    null, share, lowest, highest, null, new TermSummary.Standardized(standardized, null));
        }
        TermErrors term = new TermErrors(covariance, model, errors.reliability(), j);
        return new TermSummary(
                isLinearPart(j) ? term.ofCoefficients() : term.ofDirection(),
                share,
                lowest,
                highest,
                term.band(lowest, highest),
                new TermSummary.Standardized(
                        standardized,
                        new TermErrors(unshrunken, model, errors.reliability(), j)
                                .ofStandardized(read, standardized, deviations)));
    }

    /** Of a feature as the saved terms read it. */
    private double deviation(int feature) {
        return model.model().transformOf(feature) == null
                ? survey.deviation(feature)
                : Statistics.deviation(read.column(feature));
    }

    private List<ColumnSummary> columns(FeatureRanges ranges, double[] pValues, List<Contrast> effects) {
        double[] importances = Importance.of(sample, model, likelihood);
        double[] sobol = SobolIndices.of(sample, model, likelihood);
        List<ColumnSummary> columns = new ArrayList<>();
        for (CodedColumn column : model.coding().columns()) {
            int c = columns.size();
            columns.add(new ColumnSummary(
                    column.name(),
                    importances[c],
                    pValues.length == 0 ? Double.NaN : ColumnTests.withEffects(pValues[c], column.name(), effects),
                    column.isCategory() ? Double.NaN : ranges.lowest(column.slots()[0]),
                    column.isCategory() ? Double.NaN : ranges.highest(column.slots()[0]),
                    finite(sobol[c])));
        }
        return List.copyOf(columns);
    }
}
