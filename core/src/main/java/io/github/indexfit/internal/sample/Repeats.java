package io.github.indexfit.internal.sample;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.sample.RowsByKey.Tally;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Tells copies from rows that are equal by chance. Where chance makes rows agree in their response, it also leaves many
 * of those with different features, and the other way round. Copies agree in both, far more often than that.
 */
final class Repeats implements Serializable {
    private static final long serialVersionUID = 1L;

    private static final int KEYS = 1024;

    /** Fewer copies than this share of the rows change no score or error that a reader would notice. */
    private static final double LEAST_SHARE = 0.01;

    /** Chance must have led one to expect this many disagreements, and this many more for each that is seen. */
    private static final double LEAST_EXPECTED = 4;

    private static final double EXPECTED_PER_SEEN = 10;

    /** A response with this many values is as good as continuous. Twins must then be this many times too frequent. */
    private static final int MANY_LABELS = 100;

    private static final double TIMES_CHANCE = 5;

    /** A table with nothing but whole numbers up to this size is discrete. */
    private static final double LARGEST_CODE = 100;

    private final RowsByKey byLabel;
    private final RowsByKey byFeatures;
    private final RowsByKey byRow;
    private double allRows;
    private boolean discrete = true;

    /** What the parts of one pass share: see {@link RowsByKey}. */
    record Bounds(AtomicLong label, AtomicLong features, AtomicLong row) implements Serializable {
        Bounds() {
            this(RowsByKey.noBound(), RowsByKey.noBound(), RowsByKey.noBound());
        }
    }

    Repeats(Bounds bounds) {
        byLabel = new RowsByKey(KEYS, bounds.label());
        byFeatures = new RowsByKey(KEYS, bounds.features());
        byRow = new RowsByKey(KEYS, bounds.row());
    }

    void add(Block block, int i) {
        double y = block.y()[i];
        long features = RowHash.ofFeatures(block, i);
        long label = RowHash.ofValue(0, y);
        byLabel.add(label, block.firstRow() + i, y, features, block.count(i));
        byFeatures.add(features, block.firstRow() + i, y, label, block.count(i));
        byRow.add(RowHash.of(features, label), block.firstRow() + i, y, 0, block.count(i));
        allRows += block.count(i);
        discrete = discrete && isCode(y);
        for (int at = block.start(i); discrete && at < block.start(i + 1); at++) {
            discrete = isCode(block.values()[at]);
        }
    }

    private static boolean isCode(double value) {
        return Double.isNaN(value) || (value == Math.rint(value) && Math.abs(value) <= LARGEST_CODE);
    }

    void merge(Repeats later) {
        byLabel.merge(later.byLabel);
        byFeatures.merge(later.byFeatures);
        byRow.merge(later.byRow);
        allRows += later.allRows;
        discrete &= later.discrete;
    }

    /** Whether rows repeat although equal features hardly ever come with different responses. */
    boolean showInFeatures() {
        return !discrete && hasCopies() && outnumberChance(byFeatures.tallies());
    }

    /** Whether rows repeat although an equal response would hardly ever come with the same features by chance. */
    boolean showInLabels() {
        if (discrete || !hasCopies()) {
            return false;
        }
        List<Tally> labels = byLabel.tallies();
        labels.sort(Comparator.comparingDouble(tally -> tally.label));
        return outnumberChance(labels) || (labels.size() >= MANY_LABELS && outnumberRounding(labels));
    }

    private boolean hasCopies() {
        List<Tally> rows = byRow.tallies();
        return rowsIn(rows) - rows.size() >= LEAST_SHARE * rowsIn(rows);
    }

    /** Rows that share a key by chance would differ in their trait about as often as neighbours in the list do. */
    private static boolean outnumberChance(List<Tally> tallies) {
        int disagreeing = 0;
        for (Tally tally : tallies) {
            disagreeing += tally.agrees() ? 0 : 1;
        }
        return repeatedIn(tallies) * changes(tallies) >= LEAST_EXPECTED + EXPECTED_PER_SEEN * disagreeing;
    }

    /**
     * A finely rounded response ties often. A row then has a twin by chance about as often as the rows at its value,
     * times the chance that rows with nearly one response have the same features.
     */
    private boolean outnumberRounding(List<Tally> labels) {
        List<Tally> rows = byRow.tallies();
        rows.sort(Comparator.comparingDouble(tally -> tally.label));
        double tiedPairs = 0;
        int tied = 0;
        for (int k = 1; k < rows.size(); k++) {
            tied = rows.get(k).label == rows.get(k - 1).label ? tied + 1 : 0;
            tiedPairs += tied;
        }
        // The list holds rowsIn(rows) of all rows, and so that share of the different ones.
        double rowsAtLabel = 1 + 2 * tiedPairs / rows.size() * allRows / rowsIn(rows);
        double byChance = rows.size() * rowsAtLabel * (1 - changes(labels) + 2.0 / labels.size());
        return repeatedIn(rows) >= LEAST_EXPECTED + TIMES_CHANCE * byChance;
    }

    /** The share of neighbours in the list whose traits differ. */
    private static double changes(List<Tally> tallies) {
        double changes = 0;
        for (int k = 1; k < tallies.size(); k++) {
            changes += tallies.get(k).leastTrait == tallies.get(k - 1).leastTrait ? 0 : 1;
        }
        return changes / Math.max(1, tallies.size() - 1);
    }

    private static int repeatedIn(List<Tally> tallies) {
        int repeated = 0;
        for (Tally tally : tallies) {
            repeated += tally.agrees() && tally.rows > 1 ? 1 : 0;
        }
        return repeated;
    }

    private static double rowsIn(List<Tally> tallies) {
        double rows = 0;
        for (Tally tally : tallies) {
            rows += tally.rows;
        }
        return rows;
    }
}
