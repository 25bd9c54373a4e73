package io.github.indexfit.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.IndexModel;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.fit.Estimators;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Spark is only a source of passes, so it must give the model that the same rows give in memory. */
class AgreementTest {
    /** Labels have a spread near 1. Only the order of sums differs. */
    private static final double TOLERANCE = 1e-6;

    private final SparkSession spark = LocalSpark.session();

    @ParameterizedTest
    @CsvSource({"single, SQUARE", "multi, TWO_NEURONS", "network, TWO_NEURONS", "auto, TWO_NEURONS"})
    void anyPartitioningGivesTheModelInMemory(String model, Planted.Shape shape) {
        Planted planted = new Planted(4, shape);
        double[][] probes = planted.x(500);
        double[] expected = inMemory(
                        planted.samples(1000), FitOptions.defaults().with(Option.MODEL, model))
                .predict(probes);
        DoubleStream errors = IntStream.range(0, 500).mapToDouble(i -> Math.abs(expected[i] - planted.mean(probes[i])));
        assertThat(errors.average().orElseThrow()).isLessThan(0.05);
        for (int partitions : new int[] {1, 7, 64}) {
            IndexRegressionModel fitted =
                    new IndexRegression().setModel(model).fit(planted.frame(spark, 1000, partitions));
            assertThat(fitted.toIndexModel().predict(probes)).containsExactly(expected, within(TOLERANCE));
        }
    }

    @Test
    void classesTrialsAndSeveralResponsesMeanWhatTheyMeanInMemory() {
        Planted planted = new Planted(4, Planted.Shape.SQUARE);
        double[][] x = planted.x(400);
        double[] y = IntStream.range(0, 400)
                .mapToDouble(i -> Math.max(0, Math.min(2, Math.floor(planted.label(i, x[i]) + i % 3 / 2.0))))
                .toArray();
        double[] trials = IntStream.range(0, 400).mapToDouble(i -> 2 + i % 4).toArray();
        Dataset<Row> frame = LocalSpark.frame(
                IntStream.range(0, 400)
                        .mapToObj(i -> RowFactory.create(Vectors.dense(x[i]), y[i], trials[i]))
                        .toList(),
                LocalSpark.LABELLED.add("n", "double"),
                3);
        Map<IndexRegression, IndexModel> expected = Map.of(
                new IndexRegression().setFamily("multinomial"),
                        inMemory(Samples.of(x, y), FitOptions.defaults().with(Option.FAMILY, "multinomial")),
                new IndexRegression().setFamily("binomial").setTrialsCol("n"),
                        inMemory(
                                Samples.of(x, y).withTrials(trials),
                                FitOptions.defaults().with(Option.FAMILY, "binomial")),
                new IndexRegression().setOtherLabelCols(new String[] {"n"}),
                        inMemory(Samples.of(x, y).withOtherTarget("n", trials), FitOptions.defaults()));

        expected.forEach((stage, model) -> {
            Row first = stage.setOutputsCol("all").fit(frame).transform(frame).first();
            assertThat(first.<org.apache.spark.ml.linalg.Vector>getAs("all").toArray())
                    .containsExactly(model.predictOutputs(x)[0], within(TOLERANCE));
        });
    }

    @Test
    void sparseVectorsWeightsOffsetsAndGroupsMeanWhatTheyMeanInMemory() {
        Planted planted = new Planted(4, Planted.Shape.YES_NO);
        double[][] x = planted.x(600);
        Arrays.stream(x).forEach(row -> row[3] = Math.max(0, row[3]));
        double[] y =
                IntStream.range(0, 600).mapToDouble(i -> planted.label(i, x[i])).toArray();
        double[] weights = IntStream.range(0, 600).mapToDouble(i -> i % 3).toArray();
        double[] offsets =
                IntStream.range(0, 600).mapToDouble(i -> (i % 5) / 10.0).toArray();
        long[] groups = IntStream.range(0, 600).mapToLong(i -> i / 4).toArray();
        List<Row> rows = IntStream.range(0, 600)
                .mapToObj(i -> RowFactory.create(Vectors.dense(x[i]).toSparse(), y[i], i % 3, offsets[i], groups[i]))
                .toList();
        StructType schema =
                LocalSpark.LABELLED.add("w", "int").add("log.time", "double").add("g", "long");
        Dataset<Row> frame = LocalSpark.frame(rows, schema, 3);

        IndexRegressionModel model = new IndexRegression()
                .setFamily("binomial")
                .setWeightCol("w")
                .setOffsetCol("log.time")
                .setGroupCol("g")
                .setLinear(new String[] {"x4"})
                .setSeed(5)
                .fit(frame);

        IndexModel expected = inMemory(
                Samples.of(x, y).withWeights(weights).withOffsets(offsets).withGroups(groups),
                FitOptions.defaults()
                        .with(Option.FAMILY, "binomial")
                        .with(Option.SEED, 5)
                        .with(Option.LINEAR, List.of("x4")));
        assertThat(LocalSpark.predictions(model.transform(frame)))
                .containsExactly(expected.predict(x, offsets), within(TOLERANCE));
    }

    /** With more rows than the search's subsample holds, so that the solver's last steps run on Spark. */
    @ParameterizedTest
    @EnumSource(names = {"TANH", "SQUARE"})
    void aLargeSingleIndexAgreesAndTakesAtMostTwentyJobs(Planted.Shape shape) {
        Planted planted = new Planted(4, shape);
        Dataset<Row> frame = planted.frame(spark, 52_000, 7);
        int before = spark.sparkContext().dagScheduler().numTotalJobs();
        IndexModel model = new IndexRegression().fit(frame).toIndexModel();
        assertThat(spark.sparkContext().dagScheduler().numTotalJobs() - before).isBetween(2, 20);
        double[] expected =
                inMemory(planted.samples(52_000), FitOptions.defaults()).predict(planted.x(500));
        assertThat(model.predict(planted.x(500))).containsExactly(expected, within(TOLERANCE));
    }

    private static IndexModel inMemory(Samples samples, FitOptions options) {
        Table table = Bridge.unwrap(samples);
        return Bridge.wrap(Estimators.fit(table.rows(Workers.of(2)), table.schema(), options));
    }
}
