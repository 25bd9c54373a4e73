package io.github.indexfit.internal.search.move;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.Planted;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Searches;
import io.github.indexfit.internal.search.estimator.IndexClasses;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.FitOptions;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddIndexTest {
    private final AddIndex add = new AddIndex(IndexClasses.SHORT, 16);

    private static SearchContext context(int width, FitOptions options, boolean sparse) {
        return Searches.context(
                Searches.sample(1, 600, width, 0.1, x -> 2 * x[0] + Math.abs(x[2] - x[4])), options, sparse);
    }

    @ParameterizedTest
    @CsvSource({"6, false", "150, true"})
    void findsTheDirectionInTheResidual(int width, boolean sparse) {
        SearchContext context = context(width, Searches.MULTI, sparse);
        Fit fit = context.simplified(context.raced(add.propose(Searches.line(context.rows(), 0), context))
                .get(0));
        assertThat(fit.terms()).hasSize(2);
        assertThat(Planted.overlap(fit.last().dense(width), Arrays.copyOf(new double[] {0, 0, 1, 0, -1}, width)))
                .isGreaterThan(0.995);
        assertThat(fit.last().support()).containsExactly(sparse ? new int[] {2, 4} : Dense.range(width));
    }

    @Test
    void offersNothingBeyondTheTermsAskedForOrAnExactFit() {
        SearchContext full = context(6, Searches.MULTI, false);
        assertThat(new AddIndex(IndexClasses.SHORT, 1).propose(Searches.line(full.rows(), 0), full))
                .isEmpty();
        Sample exact = Searches.sample(2, 200, 4, 1e-7, x -> x[0]);
        assertThat(add.propose(Searches.line(exact, 0), Searches.context(exact, Searches.MULTI, false)))
                .isEmpty();
    }
}
