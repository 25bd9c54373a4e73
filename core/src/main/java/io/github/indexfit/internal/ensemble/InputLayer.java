package io.github.indexfit.internal.ensemble;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.Transform;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The part of the wide network that belongs to columns. A number passes through a learned spline, and is multiplied by its relevance. A category's level is looked up in a table of a few columns. Each column also has an
 * additive effect of its own.
 */
final class InputLayer {
    /** The most inputs that a category gives the first layer. */
    private static final int EMBEDDING = 4;

    /** A level's additive effect is its table's last entry times this, so that it moves as slowly as a slope. */
    private static final double ADDITIVE = 0.3;

    private final Inputs inputs;
    private final double[][] values;
    private final int[][] levels;

    /** Where each column's inputs start, the scalars first; and then their count. */
    private final int[] inputsAt;

    private final LearnedSplines transforms;
    private final LearnedSplines curves;
    private final AdamBlock relevance;
    private final AdamBlock slopes;
    private final List<AdamBlock> tables = new ArrayList<>();

    /** The last batch's inputs before their relevance, column after column. */
    private final double[][] plain;

    InputLayer(Inputs inputs, Sample rows, ColumnEvidence evidence, int batch) {
        this.inputs = inputs;
        values = inputs.scalars().stream()
                .map(scalar -> rows.column(scalar.feature()))
                .toArray(double[][]::new);
        levels = inputs.categories().stream()
                .map(category -> category.levels(rows))
                .toArray(int[][]::new);
        inputsAt = Dense.range(values.length + levels.length + 1);
        for (int c = 0; c < levels.length; c++) {
            int count = inputs.categories().get(c).features().length;
            int size = Math.min(EMBEDDING, count - 1);
            inputsAt[values.length + c + 1] = inputsAt[values.length + c] + size;
            tables.add(new AdamBlock(new double[count * (size + 1)], Pace.LEVELS.times(evidence.ofCategories()[c])));
        }
        SplineBatch splines = new SplineBatch(inputs.scalars(), values, rows.size(), batch);
        transforms = new LearnedSplines(splines, true, Pace.TRANSFORMS.times(inputs.learnsTransforms() ? 1 : 0));
        curves = new LearnedSplines(splines, false, Pace.CURVES);
        double[] start = evidence.ofScalars().clone();
        relevance = new AdamBlock(start, Pace.RELEVANCES);
        slopes = new AdamBlock(new double[values.length], Pace.SLOPES);
        plain = new double[values.length][batch];
    }

    int width() {
        return inputsAt[inputsAt.length - 1];
    }

    List<AdamBlock> parameters() {
        return Stream.concat(Stream.of(transforms.steps, curves.steps, relevance, slopes), tables.stream())
                .toList();
    }

    /** Overwrites the row-major inputs u of these rows, and adds the additive effects to η. */
    void forward(int[] rows, double[] u, double[] eta) {
        transforms.splines.select(rows);
        int width = width();
        for (int k = 0; k < values.length; k++) {
            double[] own = plain[k];
            Inputs.Scalar scalar = inputs.scalars().get(k);
            if (scalar.bends()) {

                Arrays.fill(own, 0);
                transforms.addValues(k, own);
                curves.addValues(k, eta);
            } else {
                for (int i = 0; i < rows.length; i++) {
                    own[i] = scalar.factor() * values[k][rows[i]];
                }
            }
            double factor = relevance.values[k];
            double slope = slopes.values[k];
            for (int i = 0; i < rows.length; i++) {
                u[i * width + k] = factor * own[i];
                eta[i] += slope * factor * own[i];
            }
        }
        for (int c = 0; c < levels.length; c++) {
            int at = inputsAt[values.length + c];
            int size = inputsAt[values.length + c + 1] - at;
            double[] table = tables.get(c).values;
            for (int i = 0; i < rows.length; i++) {
                int entry = levels[c][rows[i]] * (size + 1);
                System.arraycopy(table, entry, u, i * width + at, size);
                eta[i] += ADDITIVE * table[entry + size];
            }
        }
    }

    /** Takes the loss's derivatives in u and in η for the last batch. */
    void backward(int[] rows, double[] byInput, double[] byEta) {
        int width = width();
        double[] byOwn = new double[rows.length];
        for (int k = 0; k < values.length; k++) {
            double slope = slopes.values[k];
            for (int i = 0; i < rows.length; i++) {
                byOwn[i] = byInput[i * width + k] + slope * byEta[i];
            }
            relevance.gradient[k] = Dense.dot(byOwn, plain[k]);
            slopes.gradient[k] = relevance.values[k] * Dense.dot(byEta, plain[k]);
            if (inputs.scalars().get(k).bends()) {
                transforms.setGradient(k, byOwn, relevance.values[k]);
                curves.setGradient(k, byEta, 1);
            }
        }
        for (int c = 0; c < levels.length; c++) {
            int at = inputsAt[values.length + c];
            int size = inputsAt[values.length + c + 1] - at;
            double[] gradient = tables.get(c).gradient;
            for (int i = 0; i < rows.length; i++) {
                int entry = levels[c][rows[i]] * (size + 1);
                for (int e = 0; e < size; e++) {
                    gradient[entry + e] += byInput[i * width + at + e];
                }
                gradient[entry + size] += ADDITIVE * byEta[i];
            }
        }
    }

    /**
     * The averaged layer, followed by a row-major matrix with a row for each input and by a curve of its columns.
     *
     * @param curve takes the constants that the categories add to its indices
     */
    Predictor predictor(double intercept, double[] matrix, Function<double[], Curve> curve) {
        int units = matrix.length / width();
        int[] support = inputs.features();
        // The last row is the additive part.
        double[] weights = new double[(units + 1) * support.length];
        double[] shifts = new double[units + 1];
        List<Transform> learned = new ArrayList<>();
        List<Transform> additive = new ArrayList<>();
        for (int k = 0; k < values.length; k++) {
            Inputs.Scalar scalar = inputs.scalars().get(k);
            int at = Arrays.binarySearch(support, scalar.feature());
            for (int m = 0; m <= units; m++) {
                weights[m * support.length + at] = scalar.factor()
                        * relevance.average[k]
                        * (m < units ? matrix[k * units + m] : slopes.average[k]);
            }
            if (scalar.bends()) {
                learned.add(transforms.averaged(k));
                additive.add(curves.averaged(k));
            } else if (scalar.transform() != null) {
                learned.add(scalar.transform());
            }
        }
        for (int c = 0; c < levels.length; c++) {
            Inputs.Category category = inputs.categories().get(c);
            int first = inputsAt[values.length + c];
            int size = inputsAt[values.length + c + 1] - first;
            double[] table = tables.get(c).average;
            for (int level = 0; level < category.features().length; level++) {
                double[] effects = new double[units + 1];
                for (int e = 0; e < size; e++) {
                    Kernels.get().axpy(table[level * (size + 1) + e], matrix, (first + e) * units, effects, 0, units);
                }
                effects[units] = ADDITIVE * table[level * (size + 1) + size];
                int at = Arrays.binarySearch(support, category.features()[level]);
                for (int m = 0; m <= units; m++) {
                    weights[m * support.length + at] = effects[m] / category.scale();
                    shifts[m] += category.shares()[level] * effects[m];
                }
            }
        }
        int split = units * support.length;
        List<IndexTerm> terms = List.of(
                new IndexTerm(support, Arrays.copyOf(weights, split), curve.apply(Arrays.copyOf(shifts, units))),
                new IndexTerm(support, Arrays.copyOfRange(weights, split, weights.length), new Line(1, 0)));
        IndexTerm sum = new IndexTerm(
                additive.stream().mapToInt(Transform::feature).toArray(),
                Dense.filled(additive.size(), 1),
                new Line(1, 0));
        return new Predictor(intercept + shifts[units], terms)
                .withTransforms(learned)
                .withMembers(
                        additive.isEmpty()
                                ? List.of()
                                : List.of(new Predictor(0, List.of(sum)).withTransforms(additive)));
    }
}
