package io.github.indexfit.benchmarks;

import java.util.Locale;

/** Prints a ratio beside its target. */
final class RatioLine {
    private RatioLine() {}

    static void atLeast(String what, double ratio, double target) {
        print(what, ratio, "least", target, ratio >= target);
    }

    static void atMost(String what, double ratio, double target) {
        print(what, ratio, "most", target, ratio <= target);
    }

    private static void print(String what, double ratio, String side, double target, boolean met) {
        System.out.printf(
                Locale.ROOT, "%-58s %8.3f  target at %s %.2f: %s%n", what, ratio, side, target, met ? "met" : "MISSED");
    }
}
