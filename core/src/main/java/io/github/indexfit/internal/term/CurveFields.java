package io.github.indexfit.internal.term;

/** The fields of one curve in a model file. A field that is missing, of another type or not finite is refused. */
public interface CurveFields {

    String string(String key);

    double number(String key);

    default double positive(String key) {
        double number = number(key);
        if (!(number > 0)) {
            throw fault(key, "a positive number");
        }
        return number;
    }

    double[] numbers(String key);

    double[] numbers(String key, int length);

    /** The exception to throw for a field that is not what is {@code wanted}. */
    RuntimeException fault(String key, String wanted);
}
