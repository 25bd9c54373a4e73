package io.github.indexfit.internal.search.move;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.Planted;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.LocalSearch;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Searches;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.ScaledLink;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BranchEscapeTest {
    private static final int WIDTH = 30;

    /** The link along a direction near the truth, solved on noiseless labels. */
    private record Attempt(SearchContext context, Fit fit) {
        static Attempt of(long seed, int rows, String formula) {
            Planted planted = new Planted(seed);
            Expression link = Expression.parse(formula);
            double[] truth = planted.direction(WIDTH);
            double[] error = planted.direction(WIDTH);
            double[][] x = planted.rows(rows, WIDTH);
            SearchContext context = Searches.context(
                    Searches.sample(x, planted.labels(x, truth, link::value, 0)), FitOptions.defaults(), false);
            double[] near = IntStream.range(0, WIDTH)
                    .mapToDouble(k -> truth[k] + 0.3 * error[k])
                    .toArray();
            return new Attempt(
                    context,
                    context.solve(
                            context.base()
                                    .withIntercept(0)
                                    .plus(IndexTerm.of(near, new ScaledLink(link, 1, 1, 0)), Prior.WEAK),
                            100));
        }
    }

    @Test
    void mostLocalOptimaNearTheTruthAreEscaped() {
        int stuck = 0;
        int escaped = 0;
        for (int seed = 0; seed < 60; seed++) {
            Attempt attempt = Attempt.of(seed, 75, "abs");
            Sample rows = attempt.context().rows();
            if (attempt.fit().converged() && Searches.error(rows, attempt.fit()) > 1e-6) {
                stuck++;
                Fit after = LocalSearch.improve(attempt.fit(), List.of(new BranchEscape()), attempt.context());
                escaped += Searches.error(rows, after) < 1e-9 ? 1 : 0;
            }
        }
        assertThat(stuck).isGreaterThanOrEqualTo(10);
        assertThat(escaped).isGreaterThan(stuck / 2);
    }

    @ParameterizedTest
    @CsvSource({"600, abs", "75, sigmoid"})
    void offersNothingWithAmpleRowsOrWithoutATurn(int rows, String link) {
        Attempt attempt = Attempt.of(1, rows, link);
        assertThat(new BranchEscape().propose(attempt.fit(), attempt.context())).isEmpty();
    }
}
