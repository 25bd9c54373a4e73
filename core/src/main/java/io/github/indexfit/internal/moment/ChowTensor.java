package io.github.indexfit.internal.moment;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.List;

/**
 * The Chow tensor C = mean (y − ȳ) Hₖ(x) of degree k, as an operator that is never formed. Contracted with a symmetric
 * V of order m, it leaves order l = k − m:
 *
 * <pre>
 * C[V] = 1/√k! Σ (−1)^(a+b+j) l! m! / (2^(a+b) a! b! j! p! q!) Sym(I^⊗a ⊗ mean y x^⊗p ⊗ ⟨trᵇ V, x^⊗q⟩)
 * </pre>
 *
 * over a, b, j ≥ 0 with p = l − 2a − j ≥ 0 and q = m − 2b − j ≥ 0. Raw moments of order p + q ≤ 2 are formed once, so
 * at degrees 3 and 4 only the leading term visits the rows. A product is one pass, of O(n d^max(l, m)) time.
 */
public final class ChowTensor {
    private static final int[] FACTORIAL = {1, 1, 2, 6, 24, 120, 720};

    /** Beyond this many features, the products of a Lanczos run cost less than forming the second moment. */
    private static final int WIDEST_FORMED = 400;

    private final Rows rows;
    private final int degree;
    private final double labelMean;
    private final double[][] moments;

    /** One term of the sum, with its a. */
    private record Term(double coefficient, int identities, Contraction contraction) {}

    private ChowTensor(Rows rows, int degree, double labelMean, double[][] moments) {
        this.rows = rows;
        this.degree = degree;
        this.labelMean = labelMean;
        this.moments = moments;
    }

    /** Takes one pass, for the low moments of the degree's parity. */
    public static ChowTensor of(Rows rows, int degree, double labelMean) {
        List<Contraction> low = new ArrayList<>();
        low.add(Contraction.moment(degree % 2));
        if (degree % 2 == 0 && (degree > 2 || formsSecondMoment(rows.width()))) {
            low.add(Contraction.moment(2));
        }
        return new ChowTensor(rows, degree, labelMean, ContractionPass.means(rows, low, labelMean));
    }

    static boolean formsSecondMoment(int d) {
        return d <= WIDEST_FORMED;
    }

    /** C[V], for a symmetric V of the given order. Neither that order nor the result's may exceed 3. */
    public double[] contract(double[] tensor, int order) {
        int d = rows.width();
        int resultOrder = degree - order;
        double[] result = new double[Tensors.size(d, resultOrder)];
        List<Term> visiting = new ArrayList<>();
        for (Term term : terms(tensor, order)) {
            Contraction contraction = term.contraction();
            int moment = (contraction.copies() + contraction.contracted()) / 2;
            if (moment < moments.length) {
                add(term, contraction.fromMoment(moments[moment], d), result);
            } else {
                visiting.add(term);
            }
        }
        if (!visiting.isEmpty()) {
            List<Contraction> contractions = new ArrayList<>();
            for (Term term : visiting) {
                contractions.add(term.contraction());
            }
            double[][] means = ContractionPass.means(rows, contractions, labelMean);
            for (int k = 0; k < means.length; k++) {
                add(visiting.get(k), means[k], result);
            }
        }
        return Tensors.symmetrise(result, d, resultOrder);
    }

    private List<Term> terms(double[] tensor, int m) {
        int l = degree - m;
        List<Term> terms = new ArrayList<>();
        for (int b = 0; 2 * b <= m; b++) {
            double[] traced = b == 0 ? tensor : Tensors.trace(tensor, rows.width());
            for (int j = 0; j <= Math.min(l, m - 2 * b); j++) {
                for (int a = 0; 2 * a + j <= l; a++) {
                    int p = l - 2 * a - j;
                    int q = m - 2 * b - j;
                    // With orders up to 3, a and b are 0 or 1, so a! b! = 1.
                    double pairings = (double) FACTORIAL[l]
                            * FACTORIAL[m]
                            / ((1 << (a + b)) * FACTORIAL[j] * FACTORIAL[p] * FACTORIAL[q]);
                    double sign = (a + b + j) % 2 == 0 ? 1 : -1;
                    terms.add(new Term(
                            sign * pairings / Math.sqrt(FACTORIAL[degree]), a, new Contraction(p, traced, q, j)));
                }
            }
        }
        return terms;
    }

    private void add(Term term, double[] mean, double[] result) {
        int d = rows.width();
        int repeats = term.identities() == 0 ? 1 : d;
        for (int i = 0; i < repeats; i++) {
            Kernels.get().axpy(term.coefficient(), mean, 0, result, (i * d + i) * mean.length, mean.length);
        }
    }
}
