package io.github.indexfit;

import static io.github.indexfit.Planted.dot;
import static io.github.indexfit.Planted.each;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class MultiIndexTest {
    private final Planted planted = new Planted(5);

    private Samples twoIndices(int rows, int width) {
        double[][] x = planted.rows(rows, width);
        return Samples.of(
                x, each(x, r -> Math.sin(2 * r[3]) + Math.pow(0.6 * r[0] + 0.8 * r[1], 2) + 0.1 * planted.normal()));
    }

    @Test
    void termsComeInOrderOfImportanceWithTheirSharesAndSpan() {
        IndexModel model = MultiIndex.defaults().fit(twoIndices(1500, 6));
        assertThat(model.terms()).hasSize(2);
        assertThat(model.terms().get(0).weights()).containsExactly(new double[] {0.6, 0.8, 0, 0, 0, 0}, within(0.01));
        assertThat(Math.abs(model.terms().get(1).weights()[3])).isGreaterThan(0.999);
        // Var z² = 2 and Var sin 2z = (1 − exp(−8)) / 2.
        assertThat(model.terms().get(0).share()).isCloseTo(0.8, within(0.04));
        double[][] basis = model.basis();
        assertThat(dot(basis[0], basis[1])).isCloseTo(0, within(1e-12));
        assertThat(dot(basis[1], basis[1])).isCloseTo(1, within(1e-12));
        assertThat(Math.abs(basis[1][3])).isGreaterThan(0.999);
    }

    @Test
    void theNumberOfTermsCanBeSet() {
        Samples samples = twoIndices(400, 4);
        assertThat(MultiIndex.defaults().withTerms(1).fit(samples).terms()).hasSize(1);
        assertThat(MultiIndex.defaults().withTerms(4).fit(samples).terms()).hasSize(4);
    }

    @Test
    void sparseTermsKeepTheirOwnFeatures() {
        List<Term> terms =
                MultiIndex.defaults().withSparse(true).fit(twoIndices(800, 900)).terms();
        assertThat(terms).hasSize(2);
        assertThat(terms.get(0).support()).containsExactly(0, 1);
        assertThat(terms.get(1).support()).containsExactly(3);
    }

    @Test
    void noiseGivesNoTerms() {
        double[][] x = planted.rows(400, 8);
        IndexModel model = MultiIndex.defaults().fit(Samples.of(x, each(x, row -> planted.normal())));
        assertThat(model.terms()).isEmpty();
        assertThat(model.summary().warnings()).anyMatch(warning -> warning.contains("constant"));
    }
}
