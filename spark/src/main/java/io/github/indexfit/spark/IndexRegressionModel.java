package io.github.indexfit.spark;

import io.github.indexfit.IndexModel;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.io.internal.model.ModelJson;
import io.github.indexfit.spark.internal.ml.ClusterFiles;
import io.github.indexfit.spark.internal.ml.FrameColumns;
import io.github.indexfit.spark.internal.ml.InvalidRows;
import io.github.indexfit.spark.internal.ml.VectorOutputs;
import io.github.indexfit.spark.internal.ml.VectorPredictor;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.ml.Model;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWriter;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * A fitted index model as a stage of Spark ML. It predicts the mean: a probability for the binomial family, and a rate for the Poisson. For classes it predicts the likeliest, and for several responses the first; {@link #outputsCol()} has them all. A row that it cannot score, for a null or a NaN, gets a null prediction, unless {@link #handleInvalid()} skips it.
 */
public final class IndexRegressionModel extends Model<IndexRegressionModel> implements MLWritable {
    private static final long serialVersionUID = 1L;
    private static final String MODEL_FILE = "/model.json";

    private final String uid;
    private final FittedModel fitted;
    private final Param<String> featuresCol;
    private final Param<String> predictionCol;
    private final Param<String> offsetCol;
    private final Param<String> outputsCol;
    private final Param<String> handleInvalid;

    IndexRegressionModel(String uid, FittedModel fitted) {
        this.uid = uid;
        this.fitted = fitted;
        featuresCol = new Param<>(uid, "featuresCol", "the column of feature vectors");
        predictionCol = new Param<>(uid, "predictionCol", "the column of predicted means");
        offsetCol = new Param<>(uid, "offsetCol", "the column of offsets; empty for none");
        outputsCol = new Param<>(uid, "outputsCol", VectorOutputs.DOC);
        handleInvalid = InvalidRows.param(uid);
        setDefault(handleInvalid, InvalidRows.KEEP);
        setDefault(featuresCol, "features");
        setDefault(outputsCol, "");
        setDefault(predictionCol, "prediction");
        setDefault(offsetCol, Objects.requireNonNullElse(fitted.schema().offset(), ""));
    }

    /** {@return a stage for a model that was fitted anywhere; vectors must hold its features, in its order} */
    public static IndexRegressionModel of(IndexModel model) {
        return new IndexRegressionModel(Identifiable.randomUID("indexRegression"), Bridge.unwrap(model));
    }

    /** {@return the reader of saved models} */
    public static MLReader<IndexRegressionModel> read() {
        return new MLReader<>() {
            @Override
            public IndexRegressionModel load(String path) {
                DefaultParamsReader.Metadata metadata =
                        DefaultParamsReader.loadMetadata(path, sparkSession(), IndexRegressionModel.class.getName());
                String json = new ClusterFiles(sparkSession()).read(path + MODEL_FILE);
                IndexRegressionModel model =
                        new IndexRegressionModel(metadata.uid(), ModelJson.read(json, path + MODEL_FILE));
                metadata.getAndSetParams(model, scala.Option.empty());
                return model;
            }
        };
    }

    /** {@return the model that was saved in a folder} */
    public static IndexRegressionModel load(String path) {
        return read().load(path);
    }

    /** {@return the ordinary model, which needs no Spark to predict, report or export} */
    public IndexModel toIndexModel() {
        return Bridge.wrap(fitted);
    }

    /** Saves a folder with Spark's metadata and the ordinary model file, {@code model.json}. */
    @Override
    public MLWriter write() {
        return new MLWriter() {
            @Override
            public void saveImpl(String path) {
                DefaultParamsWriter.saveMetadata(IndexRegressionModel.this, path, sparkSession());
                new ClusterFiles(sparkSession()).write(path + MODEL_FILE, ModelJson.write(fitted));
            }
        };
    }

    @Override
    public Dataset<Row> transform(Dataset<?> dataset) {
        transformSchema(dataset.schema());
        var predictor = functions.udf(VectorPredictor.of(fitted), DataTypes.DoubleType);
        Dataset<Row> predicted = dataset.withColumn(
                getPredictionCol(),
                predictor.apply(FrameColumns.named(getFeaturesCol()), FrameColumns.numbers(getOffsetCol(), 0)));
        if (!getOutputsCol().isEmpty()) {
            predicted = predicted.withColumn(
                    getOutputsCol(),
                    functions
                            .udf(new VectorOutputs(VectorPredictor.of(fitted)), SQLDataTypes.VectorType())
                            .apply(FrameColumns.named(getFeaturesCol()), FrameColumns.numbers(getOffsetCol(), 0)));
        }
        return getHandleInvalid().equals(InvalidRows.SKIP)
                ? predicted.filter(FrameColumns.named(getPredictionCol()).isNotNull())
                : predicted;
    }

    @Override
    public StructType transformSchema(StructType schema) {
        if (fitted.schema().offset() != null && getOffsetCol().isEmpty()) {
            throw new InvalidInputException(
                    "This model was fitted with the offset \"" + fitted.schema().offset()
                            + "\", but offsetCol is empty. Name a column of offsets; one of zeros gives the model without.");
        }
        StructType predicted =
                FrameColumns.withPrediction(schema, getFeaturesCol(), getOffsetCol(), getPredictionCol());
        List<String> given = FrameColumns.featureNames(schema.apply(getFeaturesCol()));
        List<String> wanted = fitted.schema().featureNames();
        if (!given.equals(wanted) && Set.copyOf(given).equals(Set.copyOf(wanted))) {
            throw new InvalidInputException("Column \"" + getFeaturesCol() + "\" holds the model's features in another "
                    + "order. Assemble them as " + Names.list(wanted) + ".");
        }
        return VectorOutputs.added(predicted, getOutputsCol());
    }

    @Override
    public IndexRegressionModel copy(ParamMap extra) {
        return copyValues(new IndexRegressionModel(uid, fitted), extra).setParent(parent());
    }

    @Override
    public String uid() {
        return uid;
    }

    /** {@return the param for the column of feature vectors} */
    public Param<String> featuresCol() {
        return featuresCol;
    }

    /** {@return the value of {@link #featuresCol()}} */
    public String getFeaturesCol() {
        return getOrDefault(featuresCol);
    }

    /** Sets {@link #featuresCol()}, and returns this stage. */
    public IndexRegressionModel setFeaturesCol(String value) {
        set(featuresCol, value);
        return this;
    }

    /** {@return the param for the column of predicted means} */
    public Param<String> predictionCol() {
        return predictionCol;
    }

    /** {@return the value of {@link #predictionCol()}} */
    public String getPredictionCol() {
        return getOrDefault(predictionCol);
    }

    /** Sets {@link #predictionCol()}, and returns this stage. */
    public IndexRegressionModel setPredictionCol(String value) {
        set(predictionCol, value);
        return this;
    }

    /** {@return the param for a row that cannot be scored: keep, with a null prediction, or skip, as evaluators need} */
    public Param<String> handleInvalid() {
        return handleInvalid;
    }

    /** {@return the value of {@link #handleInvalid()}} */
    public String getHandleInvalid() {
        return getOrDefault(handleInvalid);
    }

    /** Sets {@link #handleInvalid()}, and returns this stage. */
    public IndexRegressionModel setHandleInvalid(String value) {
        set(handleInvalid, value);
        return this;
    }

    /** {@return the param for a column of vectors with every class's probability or every response's mean; empty for none} */
    public Param<String> outputsCol() {
        return outputsCol;
    }

    /** {@return the value of {@link #outputsCol()}} */
    public String getOutputsCol() {
        return getOrDefault(outputsCol);
    }

    /** Sets {@link #outputsCol()}, and returns this stage. */
    public IndexRegressionModel setOutputsCol(String value) {
        set(outputsCol, value);
        return this;
    }

    /** {@return the param for the column of offsets; empty for none} */
    public Param<String> offsetCol() {
        return offsetCol;
    }

    /** {@return the value of {@link #offsetCol()}} */
    public String getOffsetCol() {
        return getOrDefault(offsetCol);
    }

    /** Sets {@link #offsetCol()}, and returns this stage. */
    public IndexRegressionModel setOffsetCol(String value) {
        set(offsetCol, value);
        return this;
    }
}
