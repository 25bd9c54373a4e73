package io.github.indexfit.internal.paper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.Estimate;
import io.github.indexfit.internal.moment.GaussianRows;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublishedSingleIndexTest {
    private static final double[] W = Dense.unit(new double[] {1, -2, 0.5, 0, 3, -1});

    private static GaussianRows planted(String link, int n, long seed) {
        Expression g = Expression.parse(link);
        SplittableRandom random = new SplittableRandom(seed);
        return GaussianRows.draw(n, W.length, random, x -> g.value(Dense.dot(W, x)) + 0.05 * random.nextGaussian());
    }

    private static FitOptions paper(String link) {
        return FitOptions.defaults().with(Option.METHOD, "paper").with(Option.LINK, link);
    }

    @ParameterizedTest
    @CsvSource({"10-3*relu(z),3000,false", "z^3-3*z,10000,false", "he45,60000,false", "relu,20000,true"})
    void recoversTheSignedDirectionFromAnyStart(String link, int n, boolean fresh) {
        Rows rows = planted(link, n, 1).rows();
        for (int seed = 0; seed < 3; seed++) {
            Estimate fit = PublishedSingleIndex.estimate(
                    rows, paper(link).with(Option.SEED, seed).with(Option.FRESH_BATCHES, fresh));
            IndexTerm term = fit.predictor().terms().get(0);
            assertThat(Dense.dot(W, term.dense(W.length))).isGreaterThan(0.98);
            assertEquals(
                    Expression.parse(link).value(0.7),
                    fit.predictor().intercept() + term.curve().value(0.7));
            assertThat(fit.warnings()).isEmpty();
            assertThat(fit.converged()).isTrue();
        }
    }

    @Test
    void aNegativeCoefficientWorksWithTheLinkKnownOrNot() {
        Rows rows = planted("cos", 3000, 2).rows();
        assertThat(Math.abs(Dense.dot(W, PublishedSingleIndex.direction(rows, Expression.parse("cos"), 0))))
                .isGreaterThan(0.99);
        assertThat(Math.abs(Dense.dot(W, PublishedSingleIndex.direction(rows, 2, 0))))
                .isGreaterThan(0.99);
    }

    @Test
    void theAscentIsTheGradientAlongTheSphere() {
        Rows rows = planted("he3", 200, 3).rows();
        double[] w = {0.6, 0.8, 0, 0, 0, 0};
        for (int degree = 1; degree <= 6; degree++) {
            double ahead = TruncatedLoss.at(new double[] {0.6, 0.8, 1e-6, 0, 0, 0}, rows, degree, 0.2)
                    .correlation();
            double behind = TruncatedLoss.at(new double[] {0.6, 0.8, -1e-6, 0, 0, 0}, rows, degree, 0.2)
                    .correlation();
            double[] ascent = TruncatedLoss.at(w, rows, degree, 0.2).ascent();
            assertEquals((ahead - behind) / 2e-6, ascent[2], 1e-7);
            assertEquals(0, Dense.dot(w, ascent), 1e-14);
        }
    }

    @Test
    void freshBatchesAreDisjointAndCoverTheRows() {
        GaussianRows data = GaussianRows.draw(1500, 1, new SplittableRandom(1), x -> 1);
        RowSubset all = RowSubset.all(data.rows(), 5);
        double[] seen = new double[1500];
        for (int part = 0; part < 7; part++) {
            LabelMoments.of(new MappedRows(all.part(part, 7).rows(), 0, 1, block -> {
                for (int i = 0; i < block.rows(); i++) {
                    seen[(int) block.line(i) - 1]++;
                }
                return block;
            }));
        }
        assertThat(seen).containsOnly(1);
    }

    @ParameterizedTest
    @CsvSource({"sin(40*z),relu,2000,poor", "5*relu(z),relu,2000,poor", "z-z,relu,2000,poor", "he4,he4,60,Too few rows"
    })
    void aPoorFitIsNeverCalledConverged(String truth, String link, int n, String warning) {
        Estimate fit = PublishedSingleIndex.estimate(planted(truth, n, 4).rows(), paper(link));
        assertThat(fit.converged()).isFalse();
        assertThat(String.join(" ", fit.warnings())).contains(warning);
    }

    @Test
    void warnsOfShiftedOrCorrelatedFeatures() {
        GaussianRows shifted = planted("relu", 3000, 5);
        GaussianRows correlated = planted("relu", 3000, 5);
        for (int i = 0; i < 3000; i++) {
            shifted.x()[i][2] += 1;
            Arrays.fill(correlated.x()[i], 1, 4, correlated.x()[i][0]);
        }
        assertThat(PublishedSingleIndex.estimate(shifted.rows(), paper("relu"))
                        .warnings()
                        .get(0))
                .startsWith("Feature 3 has mean");
        assertThat(PublishedSingleIndex.estimate(correlated.rows(), paper("relu"))
                        .warnings()
                        .get(0))
                .contains("correlated");
    }
}
