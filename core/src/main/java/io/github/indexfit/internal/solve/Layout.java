package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.ParameterBlock;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.Transform;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A model's free parameters as one vector θ: the intercepts, then a {@link ParameterBlock} for each term, then the transforms' coefficients. */
public final class Layout implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Predictor model;
    private final FreeParameters freedom;
    private final ParameterBlock[] blocks;
    /** Where each free transform starts. */
    private final int[] transformsAt;

    private final int size;
    private final List<Index> indices = new ArrayList<>();

    /** An index whose weights are free: one for each feature of the support, from {@code at}. It is that {@code number} among its term's. */
    record Index(int term, int number, int at, int[] support) implements Serializable {}

    public Layout(Predictor model, FreeParameters freedom) {
        this.model = model;
        this.freedom = freedom;
        blocks = new ParameterBlock[terms()];
        boolean curves = freedom != FreeParameters.DIRECTIONS;
        int at = model.predictors();
        for (int j = 0; j < blocks.length; j++) {
            IndexTerm term = term(j);
            boolean weights = freedom != FreeParameters.CURVES || term.curve().isLinear();
            int curveAt = at + (weights ? term.weights().length : 0);
            int loadingsAt = curveAt + (curves ? term.curve().parameters().length : 0);
            blocks[j] = new ParameterBlock(j, at, curveAt, loadingsAt, loadingsAt + (curves ? term.freeLoadings() : 0));
            for (int m = 0; curveAt > at && m < term.curve().indices(); m++) {
                indices.add(new Index(j, m, at + m * term.support().length, term.support()));
            }
            at = blocks[j].end();
        }
        transformsAt =
                new int[freedom == FreeParameters.ALL ? model.transforms().size() : 0];
        for (int t = 0; t < transformsAt.length; t++) {
            transformsAt[t] = at;
            at += transform(t).size();
        }
        size = at;
    }

    /** The number of transforms that are free: all of the model's, or none. */
    public int transforms() {
        return transformsAt.length;
    }

    public Transform transform(int t) {
        return model.transforms().get(t);
    }

    public int transformAt(int t) {
        return transformsAt[t];
    }

    public Predictor model() {
        return model;
    }

    public FreeParameters freedom() {
        return freedom;
    }

    public int terms() {
        return model.terms().size();
    }

    public IndexTerm term(int j) {
        return model.terms().get(j);
    }

    public int size() {
        return size;
    }

    public ParameterBlock block(int j) {
        return blocks[j];
    }

    List<Index> indices() {
        return indices;
    }

    /** Each index's entries of θ, spread over all {@code width} features. */
    double[][] readWeights(double[] theta, int width) {
        double[][] weights = new double[indices.size()][width];
        for (int m = 0; m < weights.length; m++) {
            Index index = indices.get(m);
            for (int k = 0; k < index.support().length; k++) {
                weights[m][index.support()[k]] = theta[index.at() + k];
            }
        }
        return weights;
    }

    /** Writes each free weight's entry of θ from a row of {@code width} numbers for each index, which start at {@code from}. */
    void writeWeights(double[] byFeature, int from, int width, double[] theta) {
        for (int m = 0; m < indices.size(); m++) {
            Index index = indices.get(m);
            for (int k = 0; k < index.support().length; k++) {
                theta[index.at() + k] = byFeature[from + m * width + index.support()[k]];
            }
        }
    }

    /** The feature that one of term j's parameters, which must be a weight, multiplies. */
    int featureOf(int j, int parameter) {
        return term(j).support()[(parameter - blocks[j].weightsAt()) % term(j).support().length];
    }

    /** Whether a step must leave the scale of term j's indices as it is. */
    public boolean pinsScale(int j) {
        return blocks[j].weightCount() > 0 && term(j).curve().absorbsScale();
    }

    /** Whether a step must leave the mean of term j's curve as it is. */
    boolean pinsLevel(int j) {
        return blocks[j].curveCount() > 0 && term(j).curve().absorbsLevel();
    }

    /** Whether a step must leave the length of term j's loadings as it is, since the term can grow instead. */
    boolean pinsLoadings(int j) {
        return blocks[j].loadingCount() > 0;
    }

    /** The number of directions of term j that are pinned. */
    int constraints(int j) {
        return (pinsScale(j) ? term(j).curve().indices() : 0) + (pinsLevel(j) ? 1 : 0) + (pinsLoadings(j) ? 1 : 0);
    }

    /** The model's own parameters. */
    public double[] parameters() {
        double[] theta = Arrays.copyOf(model.intercepts(), size);
        for (ParameterBlock block : blocks) {
            IndexTerm term = term(block.term());
            System.arraycopy(term.weights(), 0, theta, block.weightsAt(), block.weightCount());
            System.arraycopy(term.curve().parameters(), 0, theta, block.curveAt(), block.curveCount());
            System.arraycopy(term.loadings(), 0, theta, block.loadingsAt(), block.loadingCount());
        }
        for (int t = 0; t < transforms(); t++) {
            System.arraycopy(
                    transform(t).curve().parameters(),
                    0,
                    theta,
                    transformsAt[t],
                    transform(t).size());
        }
        return theta;
    }

    /** The model of the same shape with other parameters. */
    public Predictor modelAt(double[] theta) {
        List<IndexTerm> terms = new ArrayList<>(terms());
        for (ParameterBlock block : blocks) {
            IndexTerm term = term(block.term());
            if (block.weightCount() > 0) {
                double[] weights = Arrays.copyOfRange(theta, block.weightsAt(), block.curveAt());
                if (freedom == FreeParameters.DIRECTIONS && pinsScale(block.term())) {
                    normalise(weights, term.support().length);
                }
                term = term.withWeights(weights);
            }
            if (block.curveCount() > 0) {
                term = term.withCurve(
                        term.curve().withParameters(Arrays.copyOfRange(theta, block.curveAt(), block.loadingsAt())));
            }
            if (block.loadingCount() > 0) {
                term = term.withLoadings(Arrays.copyOfRange(theta, block.loadingsAt(), block.end()));
            }
            terms.add(term);
        }
        List<Transform> transforms = new ArrayList<>(model.transforms());
        for (int t = 0; t < transforms(); t++) {
            transforms.set(
                    t,
                    transform(t)
                            .withParameters(Arrays.copyOfRange(
                                    theta,
                                    transformsAt[t],
                                    transformsAt[t] + transform(t).size())));
        }
        return new Predictor(
                Arrays.copyOf(theta, model.predictors()), List.copyOf(terms), List.copyOf(transforms), model.members());
    }

    /** Scales each index's {@code count} weights to length 1. */
    private static void normalise(double[] weights, int count) {
        for (int at = 0; at < weights.length; at += count) {
            System.arraycopy(Dense.unit(Arrays.copyOfRange(weights, at, at + count)), 0, weights, at, count);
        }
    }
}
