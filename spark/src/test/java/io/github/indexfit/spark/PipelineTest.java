package io.github.indexfit.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.IndexModel;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.io.internal.model.ModelJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.tuning.CrossValidator;
import org.apache.spark.ml.tuning.CrossValidatorModel;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The estimator and its model among Spark's own stages. */
class PipelineTest {
    private final Planted planted = new Planted(3, Planted.Shape.SQUARE);
    private final SparkSession spark = LocalSpark.session();

    @Test
    void aPipelineFitsSavesAndLoads(@TempDir Path folder) throws IOException {
        double[][] x = planted.x(300);
        List<Row> rows = IntStream.range(0, x.length)
                .mapToObj(i -> RowFactory.create(x[i][0], x[i][1], x[i][2], planted.label(i, x[i])))
                .toList();
        Dataset<Row> table = LocalSpark.frame(rows, StructType.fromDDL("a double, b double, c double, y double"), 2);
        VectorAssembler assembler =
                new VectorAssembler().setInputCols(new String[] {"a", "b", "c"}).setOutputCol("v");
        IndexRegression estimator = new IndexRegression()
                .setFeaturesCol("v")
                .setLabelCol("y")
                .setLink("z^2")
                .setTerms(1)
                .setSeed(3);
        new Pipeline().setStages(new PipelineStage[] {assembler, estimator}).save(folder + "/unfitted");

        PipelineModel fitted = Pipeline.load(folder + "/unfitted").fit(table);
        fitted.save(folder + "/fitted");

        IndexRegressionModel stage = (IndexRegressionModel) fitted.stages()[1];
        IndexModel model = stage.toIndexModel();
        assertThat(model.featureNames()).containsExactly("a", "b", "c");
        assertThat(Bridge.unwrap(model).options()).containsEntry("seed", "3").containsKey("link");
        assertThat(model.predict(x[0])).isCloseTo(planted.mean(x[0]), within(0.1));
        assertThat(LocalSpark.predictions(PipelineModel.load(folder + "/fitted").transform(table)))
                .containsExactly(model.predict(x), within(1e-12));
        try (Stream<Path> saved = Files.find(folder, 4, (path, unused) -> path.endsWith("model.json"))) {
            assertThat(ModelJson.read(saved.findFirst().orElseThrow())
                            .predictor()
                            .intercept())
                    .isEqualTo(model.intercept());
        }
        assertThatThrownBy(() -> stage.transform(
                        assembler.setInputCols(new String[] {"b", "a", "c"}).transform(table)))
                .hasMessageContaining("another order");
    }

    @Test
    void crossValidationPicksThePlantedLink() {
        IndexRegression estimator = new IndexRegression();
        ParamMap[] grid = Stream.of("tanh", "square")
                .map(link -> new ParamMap().put(estimator.link(), link))
                .toArray(ParamMap[]::new);
        CrossValidatorModel tuned = new CrossValidator()
                .setEstimator(estimator)
                .setEstimatorParamMaps(grid)
                .setEvaluator(new RegressionEvaluator())
                .setNumFolds(2)
                .fit(planted.frame(spark, 400, 2));
        assertThat(tuned.avgMetrics()[1]).isCloseTo(0.1, within(0.02)); // the planted noise
        assertThat(tuned.avgMetrics()[0]).isGreaterThan(0.5);
    }

    @Test
    void crossValidationCanSkipRowsWithGaps() {
        Dataset<Row> gaps = LocalSpark.frame(
                Collections.nCopies(20, LocalSpark.row(1.0, Double.NaN, 2, 3)), LocalSpark.LABELLED, 1);
        Dataset<Row> table = planted.frame(spark, 400, 2).union(gaps);
        IndexRegression estimator = new IndexRegression().setLink("square").setMissing("drop");
        CrossValidator validator = new CrossValidator()
                .setEstimator(estimator)
                .setEstimatorParamMaps(new ParamMap[] {new ParamMap()})
                .setEvaluator(new RegressionEvaluator())
                .setNumFolds(2);
        assertThat(estimator
                        .fit(table)
                        .transform(table)
                        .filter("prediction is null")
                        .count())
                .isEqualTo(20);
        estimator.setHandleInvalid("skip");
        CrossValidatorModel tuned = validator.fit(table);
        assertThat(tuned.avgMetrics()[0]).isCloseTo(0.1, within(0.02)); // the planted noise
        assertThat(tuned.transform(table).count()).isEqualTo(400);
    }

    @Test
    void anOrdinaryModelPredictsOnSparkAndGivesNullForAGap() {
        IndexModel model = SingleIndex.defaults().fit(planted.samples(200));
        List<Row> rows = List.of(
                LocalSpark.row(null, 1, 2, 3), LocalSpark.row(null, Double.NaN, 2, 3), RowFactory.create(null, null));
        Dataset<Row> predicted =
                IndexRegressionModel.of(model).transform(LocalSpark.frame(rows, LocalSpark.LABELLED, 1));
        assertThat(predicted.collectAsList().stream().map(row -> row.<Double>getAs("prediction")))
                .containsExactly(model.predict(new double[] {1, 2, 3}), null, null);
        assertThatThrownBy(() -> IndexRegressionModel.of(model)
                        .transform(LocalSpark.frame(List.of(LocalSpark.row(null, 1, 2)), LocalSpark.LABELLED, 1))
                        .collectAsList())
                .hasStackTraceContaining("A vector has 2 features, but the model has 3");
    }

    @Test
    void aModelWithAnOffsetRefusesToPredictWithout() {
        IndexModel model = SingleIndex.defaults().fit(planted.samples(50).withOffsets(new double[50]));
        assertThatThrownBy(() -> IndexRegressionModel.of(model).setOffsetCol("").transformSchema(LocalSpark.LABELLED))
                .hasMessageContaining("offsetCol is empty");
    }

    @Test
    void badParamsAreRefusedBeforeAnyRowIsRead() {
        assertThatThrownBy(() -> new IndexRegression().setFamily("poison"))
                .hasMessageContaining("Did you mean \"poisson\"");
        assertThatThrownBy(() -> new IndexRegression().setMissing("skip")).isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> new IndexRegression().setKeep("5").transformSchema(LocalSpark.LABELLED))
                .hasMessageContaining("only to a network");
        assertThatThrownBy(() -> new IndexRegression().setLabelCol("lable").transformSchema(LocalSpark.LABELLED))
                .hasMessageContaining("Did you mean \"label\"");
        assertThatThrownBy(() -> new IndexRegression().setFeaturesCol("label").transformSchema(LocalSpark.LABELLED))
                .hasMessageContaining("VectorAssembler");
        assertThatThrownBy(() -> new IndexRegression()
                        .setModel("network")
                        .setMask(new String[] {"1,0"})
                        .transformSchema(LocalSpark.LABELLED))
                .hasMessageContaining("mask: row 1");
    }
}
