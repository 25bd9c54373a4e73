package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.coding.CodedColumn;
import io.github.indexfit.internal.coding.CodedModel;
import io.github.indexfit.internal.coding.References;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.model.Contrast;
import io.github.indexfit.internal.model.Imputation;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.Layout;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The columns' effects on one output: a mean slope, or the mean change when every row moves between two values. */
public final class Effects {
    /**
     * A mean slope's gradient is a central difference over this step of the index, in its standard deviations. It is wide
     * enough for many rows to cross a neuron's kink.
     */
    private static final double CURVE_STEP = 0.03;
    /** The same for a straight term, in units of η. */
    private static final double LINE_STEP = 1e-4;

    private final CodedModel model;

    private final Layout layout;
    private final FeatureRanges ranges;
    private final References references;
    private final TermStatistics profile;
    private final int output;
    private final double[] steps;
    private final List<MeanChanges.Change> byIndex;
    private final List<Estimand> effects = new ArrayList<>();
    private final List<Estimand> gaps = new ArrayList<>();
    private final double[] averages;

    /**
     * Takes one pass over the coded rows, in the file's units.
     *
     * @param profile of the saved model
     * @param gradients whether standard errors will be needed
     */
    public Effects(
            Rows rows,
            Sample sample,
            CodedModel model,
            Likelihood likelihood,
            int output,
            FeatureRanges ranges,
            References references,
            TermStatistics profile,
            boolean gradients,
            long seed) {
        this.model = model;

        this.ranges = ranges;
        this.references = references;
        this.profile = profile;
        this.output = output;
        layout = new Layout(model.model(), FreeParameters.ALL);
        steps = new double[gradients ? layout.terms() : 0];
        Arrays.setAll(
                steps,
                j -> layout.term(j).curve().isLinear()
                        ? LINE_STEP
                        : Math.max(
                                LINE_STEP,
                                CURVE_STEP
                                        * Statistics.deviation(
                                                sample.through(model.model()).index(layout.term(j)))));
        List<MeanChanges.Moves> moves = new ArrayList<>();
        IntStream.range(0, steps.length).forEach(j -> moves.add(alongIndex(j)));
        List<CodedColumn> columns = model.coding().columns();
        columns.stream().filter(this::isUsed).forEach(column -> moves.addAll(moves(column)));
        List<MeanChanges.Change> changes =
                MeanChanges.of(rows, model.units(), layout, likelihood.outputs().get(output), moves, gradients, seed);
        byIndex = changes.subList(0, steps.length);
        averages = Arrays.copyOf(profile.effects(model.saved(), model.coding().inputs(), output), model.tableWidth());
        Iterator<MeanChanges.Change> next = changes.listIterator(steps.length);
        for (CodedColumn column : columns) {
            if (column.isCategory()) {
                addLevels(column, next);
            } else {
                addNumber(column, next);
            }
        }
    }

    /** One for a number, and one for each level but the reference. */
    List<Estimand> ofColumns() {
        return effects;
    }

    /** One for each number with a gap indicator. */
    List<Estimand> ofGaps() {
        return gaps;
    }

    /** For each of the table's features, its mean slope; or for a 0/1 feature, the mean change from 0. */
    public double[] averages() {
        return averages;
    }

    private boolean isUsed(CodedColumn column) {
        return model.uses(column, term -> true);
    }

    private MeanChanges.Moves alongIndex(int j) {
        double[] shifts = new double[layout.terms()];
        shifts[j] = steps[j];
        return new MeanChanges.Moves(
                new int[0],
                MeanChanges.Setting.shifting(Dense.scaled(shifts, -1)),
                List.of(MeanChanges.Setting.shifting(shifts)));
    }

    /** A mean slope's gradient moves a transformed number itself, since a shift of the index does not stand for that. */
    private boolean needsStep(int feature) {
        return steps.length > 0 && model.model().transformOf(feature) != null && !ranges.hasTwoValues(feature);
    }

    private double step(int feature) {
        return Objects.requireNonNull(model.model().transformOf(feature)).resolution();
    }

    private IntStream others(CodedColumn category) {
        return IntStream.range(0, category.slots().length).filter(level -> level != references.of(category));
    }

    private List<MeanChanges.Moves> moves(CodedColumn column) {
        int[] features = column.features();
        if (column.isCategory()) {
            double[] zeros = Arrays.stream(features)
                    .mapToDouble(k -> model.standardised(k, 0))
                    .toArray();
            IntFunction<MeanChanges.Setting> at = level -> {
                int slot = column.slots()[level];
                return slot == CodedColumn.NONE
                        ? MeanChanges.Setting.of(zeros)
                        : MeanChanges.Setting.raising(
                                zeros,
                                Arrays.binarySearch(features, slot),
                                model.units().scale()[slot]);
            };
            return List.of(new MeanChanges.Moves(
                    features,
                    at.apply(references.of(column)),
                    others(column).mapToObj(at).toList()));
        }
        List<MeanChanges.Moves> moves = new ArrayList<>();
        int k = features[0];
        if (ranges.hasTwoValues(k)) {
            moves.add(new MeanChanges.Moves(
                    features, number(column, ranges.lowest(k), 0), List.of(number(column, ranges.highest(k), 0))));
        }
        if (needsStep(k)) {
            moves.add(new MeanChanges.Moves(
                    new int[] {k}, MeanChanges.Setting.adding(-step(k)), List.of(MeanChanges.Setting.adding(step(k)))));
        }
        if (column.hasGapIndicator()) {
            double fill = Objects.requireNonNull(model.coding().imputation()).fills()[column.first()];
            moves.add(new MeanChanges.Moves(features, number(column, fill, 0), List.of(number(column, fill, 1))));
        }
        return moves;
    }

    private MeanChanges.Setting number(CodedColumn column, double value, double gap) {
        int[] features = column.features();
        return MeanChanges.Setting.of(IntStream.range(0, features.length)
                .mapToDouble(s -> model.standardised(features[s], s == 0 ? value : gap))
                .toArray());
    }

    private void addLevels(CodedColumn column, Iterator<MeanChanges.Change> next) {
        int reference = references.of(column);
        List<String> levels = column.levels();
        double[] changes = new double[levels.size()];
        boolean used = isUsed(column);
        others(column).forEach(level -> {
            Contrast.Change change = Contrast.Change.ofLevel(column.name(), levels.get(level), levels.get(reference));
            Estimand effect =
                    used ? moved(change, next.next(), column.between(level, reference)) : Estimand.zero(change);
            effects.add(effect);
            changes[level] = effect.estimate();
        });
        for (int level = 1; level < column.column().levels().size(); level++) {
            averages[column.input(level)] = changes[level] - changes[0];
        }
    }

    private void addNumber(CodedColumn column, Iterator<MeanChanges.Change> next) {
        int k = column.slots()[0];
        boolean used = isUsed(column);
        if (ranges.hasTwoValues(k)) {
            Contrast.Change change =
                    new Contrast.Change(column.name(), null, null, ranges.lowest(k), ranges.highest(k));
            Estimand effect = used ? moved(change, next.next(), k) : Estimand.zero(change);
            effects.add(effect);
            if (change.from() == 0 && change.to() == 1) {
                averages[column.first()] = effect.estimate();
            }
        } else if (used && needsStep(k)) {
            double factor = model.units().scale()[k] * model.units().labelSpread() / (2 * step(k));
            effects.add(new Estimand(
                    Contrast.Change.slope(column.name()),
                    averages[column.first()],
                    Dense.scaled(next.next().gradient(), factor),
                    new int[] {k},
                    0));
        } else {
            effects.add(used ? slope(column, k) : Estimand.zero(Contrast.Change.slope(column.name())));
        }
        if (column.hasGapIndicator()) {
            Contrast.Change change = Contrast.Change.ofLevel(column.name(), Imputation.MISSING, null);
            gaps.add(used ? moved(change, next.next(), column.slots()[1]) : Estimand.zero(change));
        }
    }

    private Estimand moved(Contrast.Change change, MeanChanges.Change found, int... features) {
        double unit = model.units().labelSpread();
        return new Estimand(
                change,
                unit * found.mean(),
                Dense.scaled(found.gradient(), unit),
                features,
                unit * unit * found.samplingVariance());
    }

    /** The mean slope is Σ w m over the terms, where m = mean h′(η) g′(z). So its gradient is Σ (w ∇m + m ∇w). */
    private Estimand slope(CodedColumn column, int feature) {
        double[] gradient = new double[steps.length == 0 ? 0 : layout.size()];
        double scale = model.units().scale()[feature];
        for (int j = 0; j < steps.length; j++) {
            int k = Arrays.binarySearch(layout.term(j).support(), feature);
            if (k >= 0) {
                double factor =
                        scale * model.units().labelSpread() * layout.term(j).weights()[k] / (2 * steps[j]);
                Kernels.get().axpy(factor, byIndex.get(j).gradient(), 0, gradient, 0, gradient.length);
                double length = model.saved(j).length();
                gradient[layout.block(j).weightsAt() + k] +=
                        length > 0 ? scale * profile.meanSlope(j, output) / length : 0;
            }
        }
        return new Estimand(
                Contrast.Change.slope(column.name()), averages[column.first()], gradient, new int[] {feature}, 0);
    }
}
