package io.github.indexfit.report.internal.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Family;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.LocalRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.linalg.RunningMoments;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.report.internal.Planted;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PlotDataTest {

    private static PlotData plotData(FittedModel model, Samples samples) {
        return new PlotData(new RowVariables(model, List.of(0)), Planted.rows(samples, 2));
    }

    @Test
    void spoiledRowsAreTheOnlySuspectsAndAreListedByLine() {
        Planted planted = Planted.of(Family.GAUSSIAN, 1, 40_000, 4);
        planted.y()[6] += 5;
        planted.y()[39_000] -= 1e9;
        PlotData plotData = plotData(planted.model(), Samples.of(planted.x(), planted.y()));
        assertThat(plotData.suspects()).isEqualTo(2);
        assertThat(plotData.outliers().stream()
                        .filter(PlotData.Outlier::suspect)
                        .map(PlotData.Outlier::line))
                .containsExactly(39_001L, 7L);
        Scatter residuals = plotData.residualByPredicted();
        assertThat(residuals.up().low()).isGreaterThan(-5);
        assertThat(Arrays.stream(residuals.counts())
                                .flatMapToLong(Arrays::stream)
                                .sum()
                        + residuals.beyond())
                .isEqualTo(40_000);
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "POISSON"})
    void meansOfPartialResidualsFollowThePlantedLink(Family family) {
        Planted planted = Planted.of(family, 3, 40_000, 6);
        Curve link = planted.model().predictor().terms().get(0).curve();
        List<Scatter.Bin> bins = plotData(planted.model(), Samples.of(planted.x(), planted.y()))
                .responseByIndex(0)
                .bins();
        double chiSquare = bins.stream()
                .mapToDouble(bin -> Math.pow((bin.y() - link.value(bin.x())) / bin.error(), 2))
                .sum();
        assertThat(bins).hasSizeBetween(24, 48);
        assertThat(chiSquare / bins.size())
                .isBetween(0.33, 2.14); // the 0.1% and 99.9% points for 24 degrees of freedom
    }

    @Test
    void countsAreAveragedPerUnitOfExposure() {
        Predictor line = new Predictor(0, List.of(IndexTerm.of(new double[] {1}, new Line(1, 0))));
        FittedModel model = Planted.model(Family.POISSON, Schema.numbered(1), line, List.of());
        double[] exposure = {1, 1, 2, 2, 4, 10};
        Samples samples = Samples.of(new double[6][1], new double[] {0, 3, 1, 5, 2, 19})
                .withOffsets(Arrays.stream(exposure).map(Math::log).toArray());
        assertThat(plotData(model, samples).responseByIndex(0).bins().get(0).y())
                .isCloseTo(30.0 / 20, within(1e-12));
    }

    @Test
    void rowsOutsideTheFittedRangeAreCountedUnlessTheirWeightIsZero() {
        Predictor line = new Predictor(0, List.of(IndexTerm.of(new double[] {1}, new Line(1, 0))));
        FittedModel model = Planted.model(Family.GAUSSIAN, Schema.numbered(1), line, List.of());
        Samples samples = Samples.of(new double[][] {{-11}, {-10}, {0}, {10}, {12}, {99}}, new double[6])
                .withWeights(new double[] {1, 1, 1, 1, 1, 0});
        assertThat(plotData(model, samples).outsideFittedRange(0)).isEqualTo(2);
    }

    @Test
    void aRowWithACountIsAsItsCopies() {
        Predictor line = new Predictor(0, List.of(IndexTerm.of(new double[] {1}, new Line(1, 0))));
        FittedModel model = Planted.model(Family.BINOMIAL, Schema.numbered(1), line, List.of());
        double[] counts = {70, 30};
        Block block = new Block(0, 2, 1, new double[2], new double[] {0, 1}, counts, null, null, null, counts);
        Rows rows = new LocalRows(BlockStore.inMemory(List.of(block), 1), Workers.of(1));
        PlotData plotData = new PlotData(new RowVariables(model, List.of(0)), rows);
        // The model's variance of 1/4 exceeds the rows' 0.21, so the error is √(0.25 / 99).
        Scatter.Bin bin = plotData.actualByPredicted().bins().get(0);
        assertThat(new double[] {
                    bin.y(), bin.error(), bin.effectiveRows(), (double) bin.rows(), (double) plotData.scored()
                })
                .containsExactly(new double[] {0.3, Math.sqrt(0.25 / 99), 100, 100, 100}, within(1e-12));
    }

    @Property(tries = 100, seed = "1")
    void mergedSpreadsMatchTwoPassSums(@ForAll long seed, @ForAll @IntRange(max = 30) int cut) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] small =
                random.doubles(30).map(value -> Math.rint(1024 * value) / 1024).toArray();
        double[] weights = random.doubles(30, 0.1, 3).toArray();
        RunningMoments first = new RunningMoments(1);
        RunningMoments later = new RunningMoments(1);
        IntStream.range(0, 30).forEach(i -> (i < cut ? first : later).add(0, 1e9 + small[i], weights[i]));
        first.merge(later);
        double total = Arrays.stream(weights).sum();
        double mean =
                IntStream.range(0, 30).mapToDouble(i -> weights[i] * small[i]).sum() / total;
        double squares = IntStream.range(0, 30)
                .mapToDouble(i -> weights[i] * Math.pow(small[i] - mean, 2))
                .sum();
        assertThat(first.mean(0)).isCloseTo(1e9 + mean, within(1e-6));
        assertThat(first.deviation(0)).isCloseTo(Math.sqrt(squares / total), within(1e-12));
    }
}
