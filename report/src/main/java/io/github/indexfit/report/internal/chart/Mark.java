package io.github.indexfit.report.internal.chart;

import io.github.indexfit.report.internal.page.Element;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** One layer of a chart, made by {@link Marks}. */
public final class Mark {
    final List<double[]> xs;
    final List<double[]> ys;
    final String label;
    final Supplier<Element> key;
    final BiFunction<AxisScale, AxisScale, Element> painter;

    /**
     * A layer that the axes must cover with {@code xs} and {@code ys}.
     *
     * @param key draws its sample for the legend, from x = 0 to 22 around y = 0
     */
    Mark(
            List<double[]> xs,
            List<double[]> ys,
            String label,
            Supplier<Element> key,
            BiFunction<AxisScale, AxisScale, Element> painter) {
        this.xs = xs;
        this.ys = ys;
        this.label = label;
        this.key = key;
        this.painter = painter;
    }
}
