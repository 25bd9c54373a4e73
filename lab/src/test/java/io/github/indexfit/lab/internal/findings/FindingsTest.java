package io.github.indexfit.lab.internal.findings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.indexfit.lab.internal.findings.Claim.Verdict;
import io.github.indexfit.report.internal.chart.Axis;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FindingsTest {
    private static final double NEVER = Double.POSITIVE_INFINITY;

    @Test
    void verdictsFollowTheFigures() {
        assertEquals(Verdict.HOLDS, Verdict.atMost(1, NEVER));
        assertEquals(Verdict.FAILS, Verdict.atMost(NEVER, 1));
        assertEquals(Verdict.UNDECIDED, Verdict.atMost(NEVER, NEVER));
        assertEquals(Verdict.UNDECIDED, Verdict.within(Double.NaN, 1, 1));
        assertEquals(Verdict.FAILS, Verdict.UNDECIDED.and(Verdict.FAILS).and(Verdict.UNDECIDED));
        assertEquals(Verdict.UNDECIDED, Verdict.HOLDS.and(Verdict.UNDECIDED).and(Verdict.HOLDS));
    }

    @Test
    void slopesAreTakenSeedBySeed() {
        double[] x = {1, 2, 4};
        Spread slope = Series.ofSeeds("s", x, List.of(new double[] {3, 12, 48}, new double[] {5, 10, 20}))
                .exponent();
        assertArrayEquals(new double[] {1.5, 1, 2}, new double[] {slope.median(), slope.low(), slope.high()}, 1e-12);
        assertThat(Series.ofSeeds("s", x, List.of(new double[] {1, 2, NEVER}))
                        .exponent()
                        .median())
                .isNaN();
        assertEquals(
                "3 (2 to not reached)", Spread.of(new double[] {NEVER, 2, 3}).text());
    }

    @Test
    void thePageShowsAFailedClaimAndEscapesText() {
        Series series = Series.ofSeeds("<b>", new double[] {1, 2}, List.of(new double[] {NEVER, 1}));
        Panel panel = Panel.of("p", Axis.log("n"), Axis.log("e"), List.of(series));
        Claim claim = new Claim("a <script>", "m", "r", Verdict.FAILS);
        Findings findings = new Findings("t", "s", List.of(claim), List.of(panel, panel.as(Panel.Kind.LOG_MAP)));
        assertThat(ResultsPage.html(Map.of("x", findings), "", List.of()))
                .contains(">does not hold</b>", "&lt;script", "href=\"x.csv\"")
                .doesNotContain("<script", "NaN", "Infinity");
    }
}
