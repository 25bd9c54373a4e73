package io.github.indexfit.internal.expression;

/** The functions of two arguments. */
public enum Operator {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    POWER,
    MAX,
    MIN;

    double value(double a, double b) {
        return switch (this) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case POWER -> Math.pow(a, b);
            case MAX -> Math.max(a, b);
            case MIN -> Math.min(a, b);
        };
    }

    /** The derivative of the result, from each operand's value and derivative. */
    double slope(double a, double da, double b, double db) {
        return switch (this) {
            case ADD -> da + db;
            case SUBTRACT -> da - db;
            case MULTIPLY -> da * b + a * db;
            case DIVIDE -> (da - a / b * db) / b;
            case POWER -> (da == 0 ? 0 : b * Math.pow(a, b - 1) * da) + (db == 0 ? 0 : byExponent(a, b) * db);
            case MAX -> a > b ? da : db;
            case MIN -> a < b ? da : db;
        };
    }

    private static double byExponent(double a, double b) {
        return a == 0 ? 0 : Math.pow(a, b) * Math.log(a);
    }
}
