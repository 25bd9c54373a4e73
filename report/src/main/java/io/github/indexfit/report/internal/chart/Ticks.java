package io.github.indexfit.report.internal.chart;

import io.github.indexfit.report.internal.page.LabelText;
import io.github.indexfit.report.internal.page.NumberText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Chooses round values to label along an axis. */
final class Ticks {
    private static final int[] ROUND = {1, 2, 5};

    record Tick(double value, String label) {}

    private Ticks() {}

    /** As many as fit side by side in that many pixels. */
    static List<Tick> across(AxisScale scale, double pixels) {
        int most = Math.max(2, (int) (pixels / 48));
        List<Tick> ticks = of(scale, most);
        while (most > 2 && (widest(ticks) + 16) * ticks.size() > pixels) {
            ticks = of(scale, --most);
        }
        return ticks;
    }

    /** The ticks with labels of at most that many pixels. */
    static List<Tick> fitted(List<Tick> ticks, double pixels) {
        return ticks.stream()
                .map(tick -> new Tick(tick.value(), LabelText.fit(tick.label(), pixels)))
                .toList();
    }

    static double widest(List<Tick> ticks) {
        return ticks.stream()
                .mapToDouble(tick -> LabelText.width(tick.label()))
                .max()
                .orElse(0);
    }

    /** Every category, or else ticks that cut the axis into at most {@code most} steps. */
    static List<Tick> of(AxisScale scale, int most) {
        return switch (scale.axis().kind()) {
            case LINEAR -> linear(scale.low(), scale.high(), (scale.high() - scale.low()) / most);
            case WHOLE -> linear(scale.low(), scale.high(), Math.max(1, (scale.high() - scale.low()) / most));
            case LOG -> logarithmic(scale.low(), scale.high(), most);
            case CATEGORIES -> named(scale.axis().names());
        };
    }

    private static List<Tick> named(List<String> names) {
        List<Tick> ticks = new ArrayList<>();
        for (String name : names) {
            ticks.add(new Tick(ticks.size(), LabelText.fit(name, Chart.LONGEST_NAME)));
        }
        return ticks;
    }

    /** Multiples of the least 1, 2 or 5 times a power of ten that reaches {@code leastStep}, in exact decimals. */
    private static List<Tick> linear(double low, double high, double leastStep) {
        List<Tick> ticks = new ArrayList<>();
        if (!Double.isFinite(leastStep)) {
            return ticks;
        }
        int rank = 3 * (int) Math.floor(Math.log10(leastStep));
        while (round(rank).doubleValue() < leastStep) {
            rank++;
        }
        BigDecimal step = round(rank);
        double size = Math.max(Math.abs(low), Math.abs(high));
        boolean exponent = size < 1e-3 || (size >= 1e7 && step.doubleValue() >= 1e4);
        for (long k = (long) Math.ceil(low / step.doubleValue()); k <= high / step.doubleValue(); k++) {
            ticks.add(tick(step.multiply(BigDecimal.valueOf(k)), exponent));
        }
        return ticks;
    }

    /** Powers of ten, thinned if they are many, and with their doubles and quintuples if they are few. */
    private static List<Tick> logarithmic(double low, double high, int most) {
        if (high - low < 1) {
            return linear(Math.pow(10, low), Math.pow(10, high), (Math.pow(10, high) - Math.pow(10, low)) / most * 1.3);
        }
        int stride = 3 * (high - low) <= Math.max(most, 6) ? 1 : 3 * (int) Math.ceil((high - low) / most);
        List<Tick> ticks = new ArrayList<>();
        for (int rank = 3 * (int) Math.floor(low); rank <= 3 * high + 3; rank++) {
            double at = Math.log10(round(rank).doubleValue());
            if (rank % stride == 0 && at >= low && at <= high) {
                ticks.add(tick(round(rank), low < -4.5 || high > 6.5));
            }
        }
        return ticks;
    }

    /** The sequence …, 0.5, 1, 2, 5, 10, …, with 1 at rank 0. */
    private static BigDecimal round(int rank) {
        return BigDecimal.valueOf(ROUND[Math.floorMod(rank, 3)], -Math.floorDiv(rank, 3));
    }

    private static Tick tick(BigDecimal value, boolean exponent) {
        String label = exponent ? NumberText.scientific(value) : NumberText.plain(value);
        return new Tick(value.doubleValue(), value.signum() == 0 ? "0" : label);
    }
}
