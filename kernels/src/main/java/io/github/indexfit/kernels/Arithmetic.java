package io.github.indexfit.kernels;

/** Multiply-add that stays fast on a processor with no fused instruction. */
final class Arithmetic {
    private static final long MARKED_NAN = 0x7ff8_0000_0000_0001L;

    /**
     * Whether {@link Math#fma} is one instruction. The instruction passes on the payload of a NaN; the JDK's stand-in,
     * which computes in BigDecimal, returns the standard NaN. Asking the management beans would slow start-up.
     */
    static final boolean HARDWARE_FMA =
            Double.doubleToRawLongBits(Math.fma(Double.longBitsToDouble(MARKED_NAN), 1, 1)) == MARKED_NAN;

    private Arithmetic() {}

    /** a·b + c, rounded once where the processor can. */
    static double fma(double a, double b, double c) {
        return HARDWARE_FMA ? Math.fma(a, b, c) : a * b + c;
    }
}
