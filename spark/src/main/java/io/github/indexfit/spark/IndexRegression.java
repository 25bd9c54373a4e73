package io.github.indexfit.spark;

import io.github.indexfit.internal.fit.Estimators;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.spark.internal.ml.FrameColumns;
import io.github.indexfit.spark.internal.ml.InvalidRows;
import io.github.indexfit.spark.internal.ml.OptionParams;
import io.github.indexfit.spark.internal.ml.VectorOutputs;
import io.github.indexfit.spark.internal.ml.VectorTable;
import io.github.indexfit.spark.internal.rows.SparkRows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.ParamPair;
import org.apache.spark.ml.param.StringArrayParam;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructType;

/**
 * Fits a single index, several indices or a sparse network to a data frame. The params are the options of {@code
 * indexfit fit}, and the model is the one that the same rows in the same order would give in memory, up to rounding.
 *
 * <pre>{@code
 * IndexRegressionModel model = new IndexRegression().setFamily("poisson").setLabelCol("spikes").fit(frame);
 * }</pre>
 *
 * <p>A bad value, a conflict between params and a bad row each throw {@link io.github.indexfit.InvalidInputException}.
 */
public final class IndexRegression extends ColumnParams implements DefaultParamsWritable {
    private static final long serialVersionUID = 1L;

    private final Param<?>[] all;

    /** An estimator of a single index with a learned link. */
    public IndexRegression() {
        this(Identifiable.randomUID("indexRegression"));
    }

    /** An estimator with a given identifier, as Spark needs to copy and load one. */
    public IndexRegression(String uid) {
        super(uid);
        List<Param<?>> params = new ArrayList<>(columnParams());
        for (ParamPair<?> option : OptionParams.create(this)) {
            params.add(withDefault(option));
        }
        params.sort(Comparator.comparing(Param::name));
        all = params.toArray(new Param<?>[0]);
    }

    /** {@return the reader of saved estimators} */
    public static MLReader<IndexRegression> read() {
        return new DefaultParamsReader<>();
    }

    /** {@return the estimator that was saved in a folder} */
    public static IndexRegression load(String path) {
        return read().load(path);
    }

    /**
     * Caches the rows as blocks for the length of the fit. The data frame itself need not be cached.
     *
     * @throws java.util.concurrent.CancellationException if the calling thread is interrupted, which cancels the job
     */
    @Override
    public IndexRegressionModel fit(Dataset<?> dataset) {
        transformSchema(dataset.schema());
        FitOptions options = OptionParams.read(this);
        VectorTable table = new VectorTable(
                getFeaturesCol(),
                getLabelCol(),
                getWeightCol(),
                getOffsetCol(),
                getGroupCol(),
                getCountsCol(),
                getTrialsCol(),
                List.of(getOtherLabelCols()),
                options.text(Option.MISSING));
        try (SparkRows rows = table.cache(dataset)) {
            rows.notes().forEach(log()::warn);
            if (rows.dropped().fillable() > 0 && getHandleInvalid().equals(InvalidRows.KEEP)) {
                log().warn("Such rows get null predictions, on which evaluators fail. Set handleInvalid to skip them.");
            }
            FittedModel fitted = Estimators.fit(rows, table.schema(dataset, rows.width()), options);
            fitted.summary().warnings().forEach(log()::warn);
            return copyValues(new IndexRegressionModel(uid(), fitted).setParent(this), ParamMap.empty());
        }
    }

    @Override
    public StructType transformSchema(StructType schema) {
        OptionParams.read(this);
        FrameColumns.require(schema, "labelCol", getLabelCol());
        FrameColumns.requireNumbers(schema, "labelCol", getLabelCol());
        FrameColumns.requireNumbers(schema, "weightCol", getWeightCol());
        FrameColumns.requireNumbers(schema, "countsCol", getCountsCol());
        FrameColumns.requireNumbers(schema, "trialsCol", getTrialsCol());
        for (String other : getOtherLabelCols()) {
            FrameColumns.requireNumbers(schema, "otherLabelCols", other);
        }
        if (!getGroupCol().isEmpty()) {
            FrameColumns.require(schema, "groupCol", getGroupCol());
        }
        return VectorOutputs.added(
                FrameColumns.withPrediction(schema, getFeaturesCol(), getOffsetCol(), getPredictionCol()),
                getOutputsCol());
    }

    @Override
    public IndexRegression copy(ParamMap extra) {
        return copyValues(new IndexRegression(uid()), extra);
    }

    /** {@return every param, in order of name} */
    @Override
    public Param<?>[] params() {
        return all.clone();
    }

    /** Sets {@link #featuresCol()}, and returns this stage. */
    public IndexRegression setFeaturesCol(String value) {
        set(featuresCol(), value);
        return this;
    }

    /** Sets {@link #predictionCol()}, and returns this stage. */
    public IndexRegression setPredictionCol(String value) {
        set(predictionCol(), value);
        return this;
    }

    /** Sets {@link #handleInvalid()}, and returns this stage. */
    public IndexRegression setHandleInvalid(String value) {
        set(handleInvalid(), value);
        return this;
    }

    /** Sets {@link #offsetCol()}, and returns this stage. */
    public IndexRegression setOffsetCol(String value) {
        set(offsetCol(), value);
        return this;
    }

    /** Sets {@link #labelCol()}, and returns this stage. */
    public IndexRegression setLabelCol(String value) {
        set(labelCol(), value);
        return this;
    }

    /** Sets {@link #weightCol()}, and returns this stage. */
    public IndexRegression setWeightCol(String value) {
        set(weightCol(), value);
        return this;
    }

    /** Sets {@link #groupCol()}, and returns this stage. */
    public IndexRegression setGroupCol(String value) {
        set(groupCol(), value);
        return this;
    }

    /** Sets {@link #countsCol()}, and returns this stage. */
    public IndexRegression setCountsCol(String value) {
        set(countsCol(), value);
        return this;
    }

    /** Sets {@link #trialsCol()}, and returns this stage. */
    public IndexRegression setTrialsCol(String value) {
        set(trialsCol(), value);
        return this;
    }

    /** Sets {@link #otherLabelCols()}, and returns this stage. */
    public IndexRegression setOtherLabelCols(String[] value) {
        set(otherLabelCols(), value.clone());
        return this;
    }

    /** Sets {@link #outputsCol()}, and returns this stage. */
    public IndexRegression setOutputsCol(String value) {
        set(outputsCol(), value);
        return this;
    }

    /** {@return the param for the power of the Tweedie variance} */
    public DoubleParam power() {
        return param(Option.POWER);
    }

    /** {@return the value of {@link #power()}} */
    public double getPower() {
        return (Double) getOrDefault(power());
    }

    /** Sets {@link #power()}, and returns this stage. */
    public IndexRegression setPower(double value) {
        set(power(), value);
        return this;
    }

    /** {@return the param for the level of a quantile} */
    public DoubleParam quantile() {
        return param(Option.QUANTILE);
    }

    /** {@return the value of {@link #quantile()}} */
    public double getQuantile() {
        return (Double) getOrDefault(quantile());
    }

    /** Sets {@link #quantile()}, and returns this stage. */
    public IndexRegression setQuantile(double value) {
        set(quantile(), value);
        return this;
    }

    /** {@return the param for the estimator: single, multi, network or auto} */
    public Param<String> model() {
        return param(Option.MODEL);
    }

    /** {@return the value of {@link #model()}} */
    public String getModel() {
        return getOrDefault(model());
    }

    /** Sets {@link #model()}, and returns this stage. */
    public IndexRegression setModel(String value) {
        set(model(), value);
        return this;
    }

    /** {@return the param for the method: auto or paper} */
    public Param<String> method() {
        return param(Option.METHOD);
    }

    /** {@return the value of {@link #method()}} */
    public String getMethod() {
        return getOrDefault(method());
    }

    /** Sets {@link #method()}, and returns this stage. */
    public IndexRegression setMethod(String value) {
        set(method(), value);
        return this;
    }

    /** {@return the param for the family, such as gaussian, binomial or poisson} */
    public Param<String> family() {
        return param(Option.FAMILY);
    }

    /** {@return the value of {@link #family()}} */
    public String getFamily() {
        return getOrDefault(family());
    }

    /** Sets {@link #family()}, and returns this stage. */
    public IndexRegression setFamily(String value) {
        set(family(), value);
        return this;
    }

    /** {@return the param for the link: learn, monotone, a name or an expression in z; empty for the default} */
    public Param<String> link() {
        return param(Option.LINK);
    }

    /** {@return the value of {@link #link()}} */
    public String getLink() {
        return getOrDefault(link());
    }

    /** Sets {@link #link()}, and returns this stage. */
    public IndexRegression setLink(String value) {
        set(link(), value);
        return this;
    }

    /** {@return the param for the number of indices or neurons; 0 to choose it} */
    public IntParam terms() {
        return param(Option.TERMS);
    }

    /** {@return the value of {@link #terms()}} */
    public int getTerms() {
        return (Integer) getOrDefault(terms());
    }

    /** Sets {@link #terms()}, and returns this stage. */
    public IndexRegression setTerms(int value) {
        set(terms(), value);
        return this;
    }

    /** {@return the param for the weights that a network keeps: a number, all or auto} */
    public Param<String> keep() {
        return param(Option.KEEP);
    }

    /** {@return the value of {@link #keep()}} */
    public String getKeep() {
        return getOrDefault(keep());
    }

    /** Sets {@link #keep()}, and returns this stage. */
    public IndexRegression setKeep(String value) {
        set(keep(), value);
        return this;
    }

    /** {@return the param for selecting features} */
    public BooleanParam sparse() {
        return param(Option.SPARSE);
    }

    /** {@return the value of {@link #sparse()}} */
    public boolean getSparse() {
        return (Boolean) getOrDefault(sparse());
    }

    /** Sets {@link #sparse()}, and returns this stage. */
    public IndexRegression setSparse(boolean value) {
        set(sparse(), value);
        return this;
    }

    /** {@return the param for discounting outlying rows} */
    public BooleanParam robust() {
        return param(Option.ROBUST);
    }

    /** {@return the value of {@link #robust()}} */
    public boolean getRobust() {
        return (Boolean) getOrDefault(robust());
    }

    /** Sets {@link #robust()}, and returns this stage. */
    public IndexRegression setRobust(boolean value) {
        set(robust(), value);
        return this;
    }

    /** {@return the param for shrinking the weights: auto or none} */
    public Param<String> shrink() {
        return param(Option.SHRINK);
    }

    /** {@return the value of {@link #shrink()}} */
    public String getShrink() {
        return getOrDefault(shrink());
    }

    /** Sets {@link #shrink()}, and returns this stage. */
    public IndexRegression setShrink(String value) {
        set(shrink(), value);
        return this;
    }

    /** {@return the param for rows that are a series, in the data frame's order} */
    public BooleanParam contiguous() {
        return param(Option.CONTIGUOUS);
    }

    /** {@return the value of {@link #contiguous()}} */
    public boolean getContiguous() {
        return (Boolean) getOrDefault(contiguous());
    }

    /** Sets {@link #contiguous()}, and returns this stage. */
    public IndexRegression setContiguous(boolean value) {
        set(contiguous(), value);
        return this;
    }

    /** {@return the param for the features that enter through a separate linear part} */
    public StringArrayParam linear() {
        return param(Option.LINEAR);
    }

    /** {@return the value of {@link #linear()}} */
    public String[] getLinear() {
        return getOrDefault(linear()).clone();
    }

    /** Sets {@link #linear()}, and returns this stage. */
    public IndexRegression setLinear(String[] value) {
        set(linear(), value.clone());
        return this;
    }

    /** {@return the param for the features that each get an additive curve} */
    public StringArrayParam smooth() {
        return param(Option.SMOOTH);
    }

    /** {@return the value of {@link #smooth()}} */
    public String[] getSmooth() {
        return getOrDefault(smooth()).clone();
    }

    /** Sets {@link #smooth()}, and returns this stage. */
    public IndexRegression setSmooth(String[] value) {
        set(smooth(), value.clone());
        return this;
    }

    /** {@return the param for the features' transforms: none or learn; empty for the model's default} */
    public Param<String> transform() {
        return param(Option.TRANSFORM);
    }

    /** {@return the value of {@link #transform()}} */
    public String getTransform() {
        return getOrDefault(transform());
    }

    /** Sets {@link #transform()}, and returns this stage. */
    public IndexRegression setTransform(String value) {
        set(transform(), value);
        return this;
    }

    /** {@return the param for a network's mask: a row such as 0110 for each neuron} */
    public StringArrayParam mask() {
        return param(Option.MASK);
    }

    /** {@return the value of {@link #mask()}} */
    public String[] getMask() {
        return getOrDefault(mask()).clone();
    }

    /** Sets {@link #mask()}, and returns this stage. */
    public IndexRegression setMask(String[] value) {
        set(mask(), value.clone());
        return this;
    }

    /** {@return the param for rows with a null or NaN: refuse, drop or impute} */
    public Param<String> missing() {
        return param(Option.MISSING);
    }

    /** {@return the value of {@link #missing()}} */
    public String getMissing() {
        return getOrDefault(missing());
    }

    /** Sets {@link #missing()}, and returns this stage. */
    public IndexRegression setMissing(String value) {
        set(missing(), value);
        return this;
    }

    /** {@return the param for the seed of every random choice} */
    public LongParam seed() {
        return param(Option.SEED);
    }

    /** {@return the value of {@link #seed()}} */
    public long getSeed() {
        return (Long) getOrDefault(seed());
    }

    /** Sets {@link #seed()}, and returns this stage. */
    public IndexRegression setSeed(long value) {
        set(seed(), value);
        return this;
    }

    private <T> Param<T> withDefault(ParamPair<T> pair) {
        setDefault(pair.param(), pair.value());
        return pair.param();
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // each accessor names its option's class of param
    private <P extends Param<?>> P param(Option option) {
        return (P) getParam(OptionParams.name(option));
    }
}
