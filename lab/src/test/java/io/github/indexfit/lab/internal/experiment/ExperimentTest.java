package io.github.indexfit.lab.internal.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.lab.internal.baseline.Method;
import io.github.indexfit.lab.internal.findings.Claim;
import io.github.indexfit.lab.internal.findings.Claim.Verdict;
import io.github.indexfit.lab.internal.findings.Findings;
import io.github.indexfit.lab.internal.findings.ResultsPage;
import io.github.indexfit.lab.internal.findings.Series;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExperimentTest {
    private static Settings settings(String link, int features, int rows, int threads, Method... methods) {
        return new Settings(
                link == null ? null : StandardLink.of(link), features, rows, List.of(methods), false, 1, 0, threads);
    }

    /** Small problems, with the verdicts that theory predicts: H holds, F does not, and a dot needs more seeds. */
    @ParameterizedTest
    @CsvSource({
        "ROWS_VS_FEATURES,relu,64,4096,PAPER,H",
        "ERROR_VS_ROWS,he2,24,20000,,HHF",
        "ADVERSARIES,relu,6,1000,PAPER,H",
        "METHODS,he3,12,16384,PAPER SGD,H",
        "HEAVY_BALL,,20,300,,HHH",
        "PHASE_DIAGRAM,,20,256,,HH",
        "PHASE_TRANSITION,,48,0,,.HH",
        "LANDSCAPE,,30,170,,HH",
        "PRUNING,,12,640,,HHH..."
    })
    void smallRunsReachTheExpectedVerdicts(
            Experiment experiment, String link, int features, int rows, String methods, String expected) {
        Method[] chosen = methods == null
                ? new Method[0]
                : Arrays.stream(methods.split(" ")).map(Method::valueOf).toArray(Method[]::new);
        Findings findings =
                experiment.prepare(settings(link, features, rows, 2, chosen)).get();
        String verdicts = findings.claims().stream()
                .map(claim -> claim.verdict().name().substring(0, 1))
                .collect(Collectors.joining());
        assertThat(verdicts).as("%s", findings.claims()).matches(expected);
        assertThat(ResultsPage.html(Map.of("x", findings), "", List.of())).doesNotContain("NaN", "Infinity");
    }

    @Test
    void theTraceAttackBreaksThePartialTraceButNotTensorPca() {
        Findings findings = Experiment.TRACE_ATTACK
                .prepare(settings("he4", 16, 40_000, 2, Method.PARTIAL_TRACE, Method.PAPER))
                .get();
        Series traced = findings.panels().get(0).series().get(0);
        assertThat(traced.at(0).median()).isGreaterThan(0.9);
        assertThat(traced.last().median()).isLessThan(0.5);
        assertThat(findings.claims().stream().map(Claim::verdict)).endsWith(Verdict.HOLDS, Verdict.FAILS);
    }

    @Test
    void theWeightErrorIsProportionalToTheNoise() {
        Findings findings =
                Experiment.WEIGHT_ERROR.prepare(settings(null, 60, 2000, 2)).get();
        assertEquals(1, findings.panels().get(0).series().get(0).exponent().median(), 0.15);
    }

    @Test
    void aMethodThatCannotSeeTheLinkLeavesTheSlopeUndecided() {
        Findings findings = Experiment.ROWS_VS_FEATURES
                .prepare(settings("he2", 64, 256, 1, Method.SIR))
                .get();
        assertEquals(Verdict.UNDECIDED, findings.claims().get(0).verdict());
    }

    @Test
    void threadsChangeNoFigure() {
        IntFunction<double[][]> errors = threads -> Experiment.ERROR_VS_ROWS
                .prepare(new Settings(StandardLink.of("relu"), 4, 512, List.of(), false, 3, 7, threads))
                .get()
                .panels()
                .get(0)
                .series()
                .get(0)
                .values();
        assertArrayEquals(errors.apply(1), errors.apply(3));
    }

    @Test
    void impossibleSettingsAreRefusedBeforeAnyWork() {
        assertThatThrownBy(() -> Experiment.named("12")).hasMessageContaining("rows-vs-features, error-vs-rows");
        assertEquals(Experiment.TRACE_ATTACK, Experiment.named("4"));
        assertThatThrownBy(() -> Reproduction.of(List.of(Experiment.TRACE_ATTACK), settings("he3", 0, 0, 1)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("he4, he45, bump");
        assertThatThrownBy(() -> Reproduction.of(List.of(Experiment.HEAVY_BALL), settings(null, 4, 0, 1)))
                .hasMessageContaining("at least 10 features");
        assertThatThrownBy(() -> Reproduction.of(List.of(Experiment.PRUNING), settings("relu", 0, 0, 1)))
                .hasMessageContaining("--link does not apply");
        assertThat(Reproduction.of(List.of(), settings("he3", 0, 0, 1)).skipped())
                .hasSize(7);
    }
}
