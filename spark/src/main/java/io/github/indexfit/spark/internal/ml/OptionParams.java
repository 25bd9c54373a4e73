package io.github.indexfit.spark.internal.ml;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.io.internal.table.ReadOption;
import io.github.indexfit.io.internal.table.ReadOptions;
import java.io.Serializable;
import java.util.Objects;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.Param;
import scala.Function1;

/** Params whose values are checked as soon as they are set, by the code that checks the command line's options. */
public final class OptionParams {
    private OptionParams() {}

    /** Spark keeps a param's check with the param, and ships both. */
    @FunctionalInterface
    private interface Check<T> extends Function1<T, Object>, Serializable {}

    public static Param<String> text(String owner, Option option, String doc) {
        Check<String> check = value -> value.isEmpty() && option == Option.LINK || accepts(option, value);
        return new Param<>(owner, option.key(), doc, check);
    }

    /** A count for which 0 stands for auto. */
    public static IntParam count(String owner, Option option, String doc) {
        Check<Object> check = value -> value.equals(0) || accepts(option, value);
        return new IntParam(owner, option.key(), doc, check);
    }

    public static Param<String> missing(String owner, String doc) {
        Check<String> check = value -> {
            rule(value);
            return true;
        };
        return new Param<>(owner, "missing", doc, check);
    }

    /** The rule for gaps in its usual spelling. */
    public static String rule(String value) {
        return Objects.requireNonNull(
                ReadOptions.defaults().with(ReadOption.MISSING, value).get(ReadOption.MISSING));
    }

    /** A mask from rows such as "0110". */
    public static boolean[][] mask(String[] rows) {
        boolean[][] mask = new boolean[rows.length][];
        for (int j = 0; j < rows.length; j++) {
            if (!rows[j].matches("[01]+")) {
                throw new InvalidInputException("mask: row " + (j + 1) + " is \"" + rows[j]
                        + "\". Give a 0 or a 1 for each feature, as in \"0110\".");
            }
            mask[j] = new boolean[rows[j].length()];
            for (int k = 0; k < mask[j].length; k++) {
                mask[j][k] = rows[j].charAt(k) == '1';
            }
        }
        return mask;
    }

    private static boolean accepts(Option option, Object value) {
        FitOptions.defaults().with(option, value);
        return true;
    }
}
