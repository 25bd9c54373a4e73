package io.github.indexfit.internal.term;

import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Every index of a model on some rows. Changing one column only shifts the indices that weigh it, so the model is evaluated
 * again without reading the other columns. Indices come as an array for each term: the model's own, and then its members'.
 */
public final class RowIndices {
    private final Features x;
    private final int count;
    private final double[] intercepts;
    private final List<Part> parts = new ArrayList<>();

    /** One term, with the predictor whose transforms it reads through. */
    private record Part(Predictor owner, IndexTerm term, Features read, double[] z, double[] value) {}

    public RowIndices(Predictor model, Features x, int count) {
        this.x = x;
        this.count = count;
        intercepts = model.totalIntercepts();
        for (Predictor owner : model.summands()) {
            Features read = owner.read(x, 0, count);
            for (IndexTerm term : owner.terms()) {
                double[] z = project(term, read);
                parts.add(new Part(owner, term, read, z, term.curve().values(z)));
            }
        }
    }

    private double[] project(IndexTerm term, Features read) {
        double[] z = new double[term.curve().indices() * count];
        term.project(read, 0, count, z);
        return z;
    }

    /** The rows' own indices. */
    public double[][] own() {
        return parts.stream().map(Part::z).toArray(double[][]::new);
    }

    /** η at these indices, without offsets. Several predictors come one after the other. */
    public double[] predictor(double[][] z) {
        double[] eta = new double[intercepts.length * count];
        for (int k = 0; k < intercepts.length; k++) {
            Arrays.fill(eta, k * count, (k + 1) * count, intercepts[k]);
        }
        for (int p = 0; p < z.length; p++) {
            Part part = parts.get(p);
            double[] value =
                    z[p] == part.z() ? part.value() : part.term().curve().values(z[p]);
            for (int k = 0; k < intercepts.length; k++) {
                Kernels.get().axpy(part.term().loading(k), value, 0, eta, k * count, count);
            }
        }
        return eta;
    }

    /** For features that are increasing. */
    public Column column(int... features) {
        return new Column(features);
    }

    /** Some features, which change together. */
    public final class Column {
        private final int[] features;
        private final List<IndexTerm> weights = new ArrayList<>();

        /** Each term's indices from these features alone; empty if it does not weigh them. */
        private final List<double[]> shares = new ArrayList<>();

        private Column(int[] features) {
            this.features = features;
            for (Part part : parts) {
                IndexTerm own = part.term().withSupport(features);
                weights.add(own);
                shares.add(Dense.length(own.weights()) > 0 ? project(own, part.read()) : new double[0]);
            }
        }

        /** The indices when every row has these values. */
        public double[][] at(double... values) {
            return replaced(p -> {
                double[] read = parts.get(p).owner().read(features, values);
                double[] share = new double[shares.get(p).length];
                for (int m = 0; m < share.length / count; m++) {
                    Arrays.fill(
                            share,
                            m * count,
                            (m + 1) * count,
                            Dense.dot(weights.get(p).weightsOf(m), read));
                }
                return share;
            });
        }

        /** Other indices of these rows, with one of the features, which has no transform, this much larger. */
        public double[][] raised(double[][] from, int position, double rise) {
            double[][] z = from.clone();
            for (int p = 0; p < z.length; p++) {
                if (shares.get(p).length > 0) {
                    z[p] = z[p].clone();
                    for (int m = 0; m < z[p].length / count; m++) {
                        double shift = rise * weights.get(p).weights()[m * features.length + position];
                        for (int at = m * count; at < (m + 1) * count; at++) {
                            z[p][at] += shift;
                        }
                    }
                }
            }
            return z;
        }

        /** The indices when a lone feature is this much larger in every row. */
        public double[][] plus(double step) {
            double[] moved = Arrays.stream(x.column(features[0], 0, count))
                    .map(value -> value + step)
                    .toArray();
            return replaced(p -> {
                Transform transform = parts.get(p).owner().transformOf(features[0]);
                double[] read = transform == null ? moved : transform.values(moved);
                double[] share = new double[shares.get(p).length];
                Arrays.setAll(share, at -> weights.get(p).weights()[at / count] * read[at % count]);
                return share;
            });
        }

        /** The indices when each row has the values of the one that comes this many rows later, round the end. */
        public double[][] from(int later) {
            return replaced(p -> {
                double[] own = shares.get(p);
                double[] share = new double[own.length];
                for (int at = 0; at < own.length; at += count) {
                    System.arraycopy(own, at + later, share, at, count - later);
                    System.arraycopy(own, at, share, at + count - later, later);
                }
                return share;
            });
        }

        private double[][] replaced(IntFunction<double[]> newShare) {
            double[][] z = own();
            for (int p = 0; p < z.length; p++) {
                if (shares.get(p).length > 0) {
                    double[] moved = newShare.apply(p);
                    Kernels.get().axpy(-1, shares.get(p), 0, moved, 0, moved.length);
                    Kernels.get().axpy(1, z[p], 0, moved, 0, moved.length);
                    z[p] = moved;
                }
            }
            return z;
        }
    }
}
