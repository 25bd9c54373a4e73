package io.github.indexfit.internal.term;

import java.util.List;
import java.util.function.Function;

/** The registry of the kinds of curve in a model file. */
public final class Curves {
    private static final List<Entry> ENTRIES = List.of(
            new Entry(Line.TYPE, Line::read),
            new Entry(Spline.TYPE, Spline::read),
            new Entry(ScaledLink.TYPE, ScaledLink::read),
            new Entry(RadialBasis.TYPE, RadialBasis::read),
            new Entry(GaussianProcess.TYPE, GaussianProcess::read),
            new Entry(HiddenLayers.TYPE, HiddenLayers::read));

    private record Entry(String type, Function<CurveFields, Curve> reader) {}

    private Curves() {}

    /** The values that the field "type" may have. */
    public static List<String> types() {
        return ENTRIES.stream().map(Entry::type).toList();
    }

    /** Reads what {@link Curve#fields} wrote. */
    public static Curve read(CurveFields fields) {
        String type = fields.string("type");
        for (Entry entry : ENTRIES) {
            if (entry.type().equals(type)) {
                return entry.reader().apply(fields);
            }
        }
        throw fields.fault("type", "one of " + String.join(", ", types()));
    }
}
