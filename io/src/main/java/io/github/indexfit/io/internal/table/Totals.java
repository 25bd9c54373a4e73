package io.github.indexfit.io.internal.table;

import io.github.indexfit.io.internal.cells.Header;

/** Notices a last row that sums the rows above it, when no label says so. */
final class Totals {
    private static final int LEAST_ROWS = 8;

    /** Totals are often shown rounded. */
    private static final double TOLERANCE = 1e-4;

    private final Sum labels = new Sum();
    private final Sum features = new Sum();
    private long rows;
    private long lastLine;

    /** Takes a row's target and one of its features, either of which may be NaN. */
    void add(double label, double feature, long line) {
        labels.add(label);
        features.add(feature);
        rows++;
        lastLine = line;
    }

    void check(Header header, int target) {
        boolean telling = labels.standsOut() || features.standsOut();
        if (header.typed() && rows > LEAST_ROWS && telling && labels.endsInSum() && features.endsInSum()) {
            throw header.error(
                    lastLine,
                    target,
                    "this value is the sum of those above, and so are others in its row. Remove the " + header.unit()
                            + " of totals, or move it up if it is data.");
        }
    }

    private static final class Sum {
        private double above;
        private double largest;
        private double last = Double.NaN;

        void add(double value) {
            if (!Double.isNaN(last)) {
                above += last;
                largest = Math.abs(last) > largest ? Math.abs(last) : largest;
            }
            last = value;
        }

        boolean endsInSum() {
            return above != 0 && Math.abs(last - above) <= TOLERANCE * Math.abs(above);
        }

        boolean standsOut() {
            return Math.abs(last) > 2 * largest || last != Math.rint(last);
        }
    }
}
