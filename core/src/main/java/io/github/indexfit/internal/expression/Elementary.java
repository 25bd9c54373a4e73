package io.github.indexfit.internal.expression;

/**
 * The functions of one argument. They are built on scalar {@link Math} calls, for which the interpreter and both
 * compilers share one routine, so a result keeps its bits once the code is compiled.
 */
public enum Elementary {
    NEGATE,
    RELU,
    ABS,
    SIGN,
    EXP,
    LOG,
    SQRT,
    SIN,
    COS,
    TANH,
    SIGMOID,
    SOFTPLUS;

    double value(double x) {
        return switch (this) {
            case NEGATE -> -x;
            case RELU -> Math.max(x, 0);
            case ABS -> Math.abs(x);
            case SIGN -> Math.signum(x);
            case EXP -> Math.exp(x);
            case LOG -> Math.log(x);
            case SQRT -> Math.sqrt(x);
            case SIN -> Math.sin(x);
            case COS -> Math.cos(x);
            case TANH -> tanh(x);
            case SIGMOID -> sigmoid(x);
            case SOFTPLUS -> Math.max(x, 0) + logOfOnePlus(Math.exp(-Math.abs(x)));
        };
    }

    /** The derivative at x, where the function equals {@code value}. It is 0 at a kink or a jump. */
    double slope(double x, double value) {
        return switch (this) {
            case NEGATE -> -1;
            case RELU -> x > 0 ? 1 : 0;
            case ABS -> Math.signum(x);
            case SIGN -> 0;
            case EXP -> value;
            case LOG -> 1 / x;
            case SQRT -> 0.5 / value;
            case SIN -> Math.cos(x);
            case COS -> -Math.sin(x);
            case TANH -> 1 - value * value;
            case SIGMOID -> value * (1 - value);
            case SOFTPLUS -> sigmoid(x);
        };
    }

    private static double sigmoid(double x) {
        double tail = Math.exp(-Math.abs(x));
        return (x < 0 ? tail : 1) / (1 + tail);
    }

    /** Math.tanh is a slow native call on Java 17. Near 0, where 1 − e^(−2x) cancels, this takes the Taylor series. */
    private static double tanh(double x) {
        if (Math.abs(x) < 0.03) {
            double s = x * x;
            return x * (1 + s * (-1.0 / 3 + s * (2.0 / 15 + s * (-17.0 / 315 + s * (62.0 / 2835)))));
        }
        double tail = Math.exp(-2 * Math.abs(x));
        return Math.copySign((1 - tail) / (1 + tail), x);
    }

    /** log(1 + t) for t in [0, 1] without the native Math.log1p: the ratio cancels the rounding of 1 + t. */
    private static double logOfOnePlus(double t) {
        double sum = 1 + t;
        return sum == 1 ? t : Math.log(sum) * (t / (sum - 1));
    }
}
