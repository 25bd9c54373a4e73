package io.github.indexfit.spark.internal.ml;

import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamValidators;

/** What {@code transform} does with a row that has no prediction. Spark's evaluators fail on a null one. */
public final class InvalidRows {
    public static final String KEEP = "keep";
    public static final String SKIP = "skip";

    private InvalidRows() {}

    /** The param, under the name that Spark's own stages give it. */
    public static Param<String> param(String uid) {
        return new Param<>(
                uid,
                "handleInvalid",
                "keep gives a null prediction to a row that cannot be scored; skip leaves it out, as evaluators need",
                ParamValidators.inArray(new String[] {KEEP, SKIP}));
    }
}
