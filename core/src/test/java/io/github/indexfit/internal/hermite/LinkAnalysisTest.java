package io.github.indexfit.internal.hermite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.expression.Expression;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkAnalysisTest {
    private static LinkAnalysis of(String text) {
        return LinkAnalysis.of(Expression.parse(text));
    }

    @Test
    void hermiteMatchesTheClosedForm() {
        // He₅(z) = z⁵ − 10z³ + 15z is −3.65625 at 1.5.
        assertEquals(-3.65625 / Math.sqrt(120), Hermite.value(5, 1.5), 1e-15);
        assertEquals(1, Hermite.value(0, 7));
    }

    @Test
    void reluMatchesItsClosedForms() {
        LinkAnalysis relu = of("relu");
        double variance = 0.5 - 1 / (2 * Math.PI);
        assertEquals(1 / Math.sqrt(2 * Math.PI), relu.mean(), 1e-7);
        assertEquals(Math.sqrt(variance), relu.standardDeviation(), 1e-7);
        assertEquals(0.5 / Math.sqrt(variance), relu.coefficient(1), 1e-7);
        assertEquals(0.5 / variance, relu.slopeEnergy(), 1e-6);
    }

    @Test
    void cosineKeepsTheSignOfItsCoefficient() {
        // E cos(z) He₂(z) = −e^(−1/2), and var cos(z) = (1 − 1/e)² / 2.
        assertEquals(-Math.exp(-0.5) / (1 - Math.exp(-1)), of("cos").leadingCoefficient(), 1e-9);
    }

    @Test
    void constantsOfTheGuarantee() {
        assertEquals(4, of("he4").slopeEnergy(), 1e-6);
        assertEquals(15, of("he2").fourthMoment(), 1e-6);
        assertEquals(1.0 / 65_536, of("he4").provedNoiseLevel(), 1e-12);
        assertEquals(Double.POSITIVE_INFINITY, of("sign").slopeEnergy());
    }

    @ParameterizedTest
    @CsvSource({"sigmoid,1,false", "abs,2,true", "z^3-3*z,3,false", "he45,4,false", "bump,4,true", "he6,6,true"})
    void exponentAndParity(String link, int exponent, boolean even) {
        assertEquals(exponent, of(link).exponent());
        assertEquals(even, of(link).isEven());
    }

    @ParameterizedTest
    @CsvSource({"z-z,is constant", "sqrt(z),not a finite number", "exp(z^2),grows too fast", "1/z,has a pole"})
    void unusableLinksAreRefused(String link, String reason) {
        assertThatThrownBy(() -> of(link))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void aHighExponentIsRefusedOnlyWhereItMatters() {
        LinkAnalysis seventh = of("z^7-21*z^5+105*z^3-105*z");
        assertEquals(7, seventh.exponent());
        assertThatThrownBy(seventh::tractableExponent).hasMessageContaining("above 6");
    }

    @Test
    void rowGuide() {
        // E he₂² z² = 5, so the descent needs 5/2 · d / 0.02 rows.
        assertEquals(4000, of("he2").rowsNeeded(32).publishedAlgorithm(), 1e-3);
        // The labels of he4 show its index at degree 2, and those of bump do not.
        assertThat(of("he4").rowsNeeded(32).defaultEstimator()).isBetween(100.0, 300.0);
        assertThat(of("bump").rowsNeeded(32).defaultEstimator()).isGreaterThan(1000);
    }
}
