package io.github.indexfit.spark;

import io.github.indexfit.spark.internal.ml.InvalidRows;
import io.github.indexfit.spark.internal.ml.VectorOutputs;
import java.util.List;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.StringArrayParam;

/** The params of {@link IndexRegression} that say which columns it reads and writes. */
abstract class ColumnParams extends Estimator<IndexRegressionModel> {
    private static final long serialVersionUID = 1L;

    private final String uid;
    private final Param<String> featuresCol;
    private final Param<String> predictionCol;
    private final Param<String> offsetCol;
    private final Param<String> handleInvalid;
    private final Param<String> labelCol;
    private final Param<String> weightCol;
    private final Param<String> groupCol;
    private final Param<String> countsCol;
    private final Param<String> trialsCol;
    private final StringArrayParam otherLabelCols;
    private final Param<String> outputsCol;

    ColumnParams(String uid) {
        this.uid = uid;
        featuresCol = new Param<>(uid, "featuresCol", "the column of feature vectors");
        predictionCol = new Param<>(uid, "predictionCol", "the column of predicted means");
        offsetCol = new Param<>(uid, "offsetCol", "the column of offsets; empty for none");
        labelCol = new Param<>(uid, "labelCol", "the column of responses");
        weightCol = new Param<>(uid, "weightCol", "the column of row weights; empty for none");
        groupCol = new Param<>(uid, "groupCol", "the column that groups dependent rows; empty for none");
        countsCol = new Param<>(uid, "countsCol", "the column of how many equal rows each stands for; empty for none");
        trialsCol = new Param<>(uid, "trialsCol", "the column of binomial trials; empty for none");
        otherLabelCols = new StringArrayParam(this, "otherLabelCols", "the columns of responses after the first");
        outputsCol = new Param<>(uid, "outputsCol", VectorOutputs.DOC);
        handleInvalid = InvalidRows.param(uid);
        setDefault(handleInvalid, InvalidRows.KEEP);
        setDefault(featuresCol, "features");
        setDefault(predictionCol, "prediction");
        setDefault(offsetCol, "");
        setDefault(labelCol, "label");
        setDefault(weightCol, "");
        setDefault(groupCol, "");
        setDefault(countsCol, "");
        setDefault(trialsCol, "");
        setDefault(otherLabelCols, new String[0]);
        setDefault(outputsCol, "");
    }

    List<Param<?>> columnParams() {
        return List.of(
                featuresCol,
                predictionCol,
                offsetCol,
                labelCol,
                weightCol,
                groupCol,
                countsCol,
                trialsCol,
                otherLabelCols,
                outputsCol,
                handleInvalid);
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

    /** {@return the param for the column of predicted means} */
    public Param<String> predictionCol() {
        return predictionCol;
    }

    /** {@return the value of {@link #predictionCol()}} */
    public String getPredictionCol() {
        return getOrDefault(predictionCol);
    }

    /** {@return the param for the column of offsets; empty for none} */
    public Param<String> offsetCol() {
        return offsetCol;
    }

    /** {@return the value of {@link #offsetCol()}} */
    public String getOffsetCol() {
        return getOrDefault(offsetCol);
    }

    /** {@return the param for a row that cannot be scored: keep, with a null prediction, or skip, as evaluators need} */
    public Param<String> handleInvalid() {
        return handleInvalid;
    }

    /** {@return the value of {@link #handleInvalid()}} */
    public String getHandleInvalid() {
        return getOrDefault(handleInvalid);
    }

    /** {@return the param for the column of responses} */
    public Param<String> labelCol() {
        return labelCol;
    }

    /** {@return the value of {@link #labelCol()}} */
    public String getLabelCol() {
        return getOrDefault(labelCol);
    }

    /** {@return the param for the column of row weights; empty for none} */
    public Param<String> weightCol() {
        return weightCol;
    }

    /** {@return the value of {@link #weightCol()}} */
    public String getWeightCol() {
        return getOrDefault(weightCol);
    }

    /** {@return the param for the column that groups dependent rows; empty for none} */
    public Param<String> groupCol() {
        return groupCol;
    }

    /** {@return the value of {@link #groupCol()}} */
    public String getGroupCol() {
        return getOrDefault(groupCol);
    }

    /** {@return the param for the column that says how many equal rows each stands for; empty for none} */
    public Param<String> countsCol() {
        return countsCol;
    }

    /** {@return the value of {@link #countsCol()}} */
    public String getCountsCol() {
        return getOrDefault(countsCol);
    }

    /** {@return the param for the column of binomial trials; empty for none} */
    public Param<String> trialsCol() {
        return trialsCol;
    }

    /** {@return the value of {@link #trialsCol()}} */
    public String getTrialsCol() {
        return getOrDefault(trialsCol);
    }

    /** {@return the param for the columns of responses after the first} */
    public StringArrayParam otherLabelCols() {
        return otherLabelCols;
    }

    /** {@return the value of {@link #otherLabelCols()}} */
    public String[] getOtherLabelCols() {
        return getOrDefault(otherLabelCols).clone();
    }

    /** {@return the param for a column of vectors with every class's probability or every response's mean; empty for none} */
    public Param<String> outputsCol() {
        return outputsCol;
    }

    /** {@return the value of {@link #outputsCol()}} */
    public String getOutputsCol() {
        return getOrDefault(outputsCol);
    }
}
