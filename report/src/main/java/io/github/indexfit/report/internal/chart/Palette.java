package io.github.indexfit.report.internal.chart;

import java.util.List;

/** Colours that colour-blind readers can tell apart: Okabe and Ito's set, and ramps that are ordered by lightness. */
public final class Palette {
    public static final String BLUE = "#0072b2";
    public static final String VERMILION = "#d55e00";
    public static final String INK = "#1d232a";
    public static final String GREY = "#77818b";
    static final String PALE = "#c5ccd3";
    static final String GRID = "#e6e9ed";
    static final List<String> SERIES = List.of(BLUE, VERMILION, "#009e73", "#cc79a7", "#e69f00", "#56b4e9", INK);

    private Palette() {}

    /** From pale blue at 0 to dark blue at 1. */
    public static String sequential(double share) {
        return blend(0xd3e4f1, 0x08457e, share);
    }

    /** Dark orange at −1, pale near 0, and dark blue at 1. */
    public static String diverging(double value) {
        return value < 0 ? blend(0xfbdfc3, 0xb34700, -value) : sequential(value);
    }

    /** From pale to middle blue, so that lines drawn on top stay legible. */
    public static String density(double share) {
        return blend(0xdfebf5, 0x3d8bc4, share);
    }

    private static String blend(int from, int to, double share) {
        double held = Math.max(0, Math.min(1, share));
        int mixed = 1;
        for (int shift = 16; shift >= 0; shift -= 8) {
            mixed = (mixed << 8)
                    | (int) Math.round(((from >> shift) & 255) * (1 - held) + ((to >> shift) & 255) * held);
        }
        return "#" + Integer.toHexString(mixed).substring(1);
    }
}
