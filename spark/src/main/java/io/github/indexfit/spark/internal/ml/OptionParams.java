package io.github.indexfit.spark.internal.ml;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.spec.Option.FrontEnd;
import io.github.indexfit.internal.spec.ValueType.Form;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamPair;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.param.StringArrayParam;
import scala.Function1;

/** The stage's params, made from the {@linkplain Option table of options}. A scalar is checked as soon as it is set. */
public final class OptionParams {
    private OptionParams() {}

    /** Spark keeps a param's check with the param, and ships both. */
    @FunctionalInterface
    private interface Check<T> extends Function1<T, Object>, Serializable {}

    /** A new param, with its default, for each option that the stage offers. */
    public static List<ParamPair<?>> create(Params stage) {
        List<ParamPair<?>> params = new ArrayList<>();
        for (Option option : Option.values()) {
            if (option.isOfferedBy(FrontEnd.SPARK_STAGE)) {
                params.add(create(stage, option));
            }
        }
        return params;
    }

    /** The options that a stage's params hold, checked together. */
    public static FitOptions read(Params stage) {
        FitOptions options = FitOptions.defaults();
        for (Option option : Option.values()) {
            if (option.isOfferedBy(FrontEnd.SPARK_STAGE)) {
                options = with(options, option, stage.getOrDefault(stage.getParam(name(option))));
            }
        }
        return options.checked();
    }

    /** The option's key in camel case, as Spark names its params. */
    public static String name(Option option) {
        return Pattern.compile("-(.)")
                .matcher(option.key())
                .replaceAll(dash -> dash.group(1).toUpperCase(Locale.ROOT));
    }

    private static ParamPair<?> create(Params stage, Option option) {
        String uid = stage.uid();
        String name = name(option);
        List<String> words = option.type().words();
        // Spark's own stages refuse gaps unless told otherwise.
        String text = option == Option.MISSING ? "refuse" : option.defaultText();
        String doc = option.help();
        if (isCount(option)) {
            doc += words.isEmpty() ? "" : " 0 stands for " + words.get(0) + ".";
            return new IntParam(uid, name, doc, check(option)).w(words.contains(text) ? 0 : Integer.parseInt(text));
        }
        return switch (option.type().form()) {
            case FLAG -> new BooleanParam(uid, name, doc).w(Boolean.parseBoolean(text));
            case LONG -> new LongParam(uid, name, doc).w(Long.parseLong(text));
            case NUMBER -> new DoubleParam(uid, name, doc, check(option)).w(Double.parseDouble(text));
            case CHOICE -> text(uid, option, " One of " + String.join(", ", words) + ".", text);
            case INTEGER -> text(uid, option, " A number, or one of " + String.join(", ", words) + ".", text);
            case EXPRESSION -> text(uid, option, " Empty for the default.", text);
            case WEIGHTS -> text(uid, option, " One of " + String.join(", ", words) + ".", text);
            case SHAPE -> text(uid, option, " Empty for no grid.", text);
            case COLUMNS -> new StringArrayParam(stage, name, doc).w(new String[0]);
            case MASK ->
                new StringArrayParam(stage, name, doc + " A row such as 0110 for each neuron.").w(new String[0]);
        };
    }

    private static ParamPair<String> text(String uid, Option option, String values, String initial) {
        return new Param<String>(uid, name(option), option.help() + values, check(option)).w(initial);
    }

    /** An integer with at most one word, which 0 stands for. With more words, the param is text. */
    private static boolean isCount(Option option) {
        return option.type().form() == Form.INTEGER && option.type().words().size() <= 1;
    }

    private static <T> Check<T> check(Option option) {
        return value -> {
            with(FitOptions.defaults(), option, Objects.requireNonNull(value));
            return true;
        };
    }

    private static FitOptions with(FitOptions options, Option option, Object value) {
        if (value instanceof String[] strings) {
            return strings.length == 0
                    ? options
                    : options.with(option, option.type().form() == Form.MASK ? mask(strings) : List.of(strings));
        }
        List<String> words = option.type().words();
        Object typed = isCount(option) && !words.isEmpty() && value.equals(0) ? words.get(0) : value;
        return typed.equals(option.defaultText()) ? options : options.with(option, typed);
    }

    /** A mask from rows such as "0110". */
    private static boolean[][] mask(String[] rows) {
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
}
