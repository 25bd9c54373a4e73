package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.ParameterBlock;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/** Sets weights of a quadratic model to 0, one at a time. The other parameters of a weight's block move to make up. */
final class Surgeon {
    private static final double DAMPING = 1e-7;

    private final Layout layout;
    private final Partition partition;
    private final BlockMatrix inverse;
    private final double[] theta;
    private final int[] termOf;
    private final boolean[] open;
    private final boolean[] removed;

    /** The weights that each term may still lose. */
    private final int[] spare;

    /** Each block's cheapest weight, as it was when last looked at. */
    private final PriorityQueue<Candidate> queue =
            new PriorityQueue<>(Comparator.comparingDouble(Candidate::cost).thenComparingInt(Candidate::weight));

    private record Candidate(int weight, double cost) {}

    /** A term whose scale is pinned keeps one removable weight, and one of several indices keeps all. */
    Surgeon(Quadratic quadratic, Stepwise.Allowed removable) {
        layout = quadratic.layout();
        partition = quadratic.equations().partition();
        inverse = quadratic.damped(DAMPING).factor().inverse();
        theta = quadratic.theta().clone();
        termOf = new int[theta.length];
        open = new boolean[theta.length];
        removed = new boolean[theta.length];
        spare = new int[layout.terms()];
        for (Layout.Index index : layout.indices()) {
            int j = index.term();
            spare[j] = layout.pinsScale(j) ? -1 : 0;
            for (int k = 0; k < index.support().length; k++) {
                termOf[index.at() + k] = j;
                open[index.at() + k] = layout.term(j).curve().indices() == 1 && removable.test(j, index.support()[k]);
                spare[j] += open[index.at() + k] ? 1 : 0;
            }
        }
        IntStream.range(0, partition.count()).forEach(this::enqueue);
    }

    /** θ_k² / (A⁻¹)_kk: the rise in the loss when weight k goes to 0 and the others follow. */
    double cost(int k) {
        return theta[k] == 0 ? 0 : theta[k] * theta[k] / Math.max(inverse.get(k, k), Double.MIN_NORMAL);
    }

    int termOf(int weight) {
        return termOf[weight];
    }

    /** Leaves a term's weights in place from now on. */
    void spare(int term) {
        spare[term] = 0;
    }

    /** The weight that costs least to remove; −1 if none may go. */
    int cheapest() {
        while (!queue.isEmpty() && !mayGo(queue.element().weight())) {
            enqueue(partition.blockOf(queue.remove().weight()));
        }
        return queue.isEmpty() ? -1 : queue.element().weight();
    }

    private boolean mayGo(int k) {
        return open[k] && !removed[k] && spare[termOf[k]] > 0;
    }

    private void enqueue(int block) {
        int best = -1;
        for (int k : partition.block(block)) {
            best = mayGo(k) && (best < 0 || cost(k) < cost(best)) ? k : best;
        }
        if (best >= 0) {
            queue.add(new Candidate(best, cost(best)));
        }
    }

    /** Needs the {@link #cheapest}. */
    void remove(int k) {
        int[] members = partition.block(partition.blockOf(k));
        double[] matrix = inverse.blocks()[partition.blockOf(k)];
        int size = members.length;
        int own = partition.position(k);
        double[] column = Arrays.copyOfRange(matrix, own * size, (own + 1) * size);
        double shift = theta[k] / column[own];
        for (int a = 0; column[own] > 0 && a < size; a++) {
            theta[members[a]] -= shift * column[a];
            Kernels.get().axpy(-column[a] / column[own], column, 0, matrix, a * size, size);
        }
        theta[k] = 0;
        removed[k] = true;
        spare[termOf[k]]--;
    }

    /** The model as it now stands, without the removed weights. */
    Predictor model() {
        Predictor moved = layout.modelAt(theta);
        List<IndexTerm> terms = new ArrayList<>();
        for (int j = 0; j < layout.terms(); j++) {
            IndexTerm term = moved.terms().get(j);
            ParameterBlock block = layout.block(j);
            int[] kept = IntStream.range(0, term.support().length)
                    .filter(k -> block.weightCount() == 0 || !removed[block.weightsAt() + k])
                    .map(k -> term.support()[k])
                    .toArray();
            terms.add(term.withSupport(kept));
        }
        return moved.withTerms(terms);
    }
}
