package io.github.indexfit.io.internal.table;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Counts;
import io.github.indexfit.internal.data.TableBuilder;
import io.github.indexfit.internal.data.Trials;
import io.github.indexfit.internal.likelihood.Likelihoods;
import io.github.indexfit.internal.likelihood.ResponseRange;
import io.github.indexfit.io.internal.cells.CellSource;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.cells.NumberParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks rows that have a target, and adds those that can be used to a table. */
final class LabelledRows implements Cells.Visitor {
    private final Header header;
    private final ColumnPositions plan;
    private final ReadOptions options;
    private final ResponseRange range;
    private final boolean imputes;
    private final TableBuilder builder;
    private final RowEncoder encoder;
    private final CellReader target;
    private final List<CellReader> otherTargets;
    private final double[] otherLabels;
    private final @Nullable CellReader weights;
    private final @Nullable CellReader counts;
    private final @Nullable CellReader offset;
    private final @Nullable CellReader group;
    private final List<CellReader> others = new ArrayList<>();
    private final boolean[][] usedLevels;
    private final Totals totals = new Totals();
    private long rows;
    private long kept;
    private long dropped;
    private long imputed;
    private long fillable;
    private double least = Double.POSITIVE_INFINITY;
    private double most = Double.NEGATIVE_INFINITY;

    /**
     * Creates the visitor.
     *
     * @param remedy what else can be done about a word in a numeric feature
     */
    LabelledRows(
            Header header,
            ColumnPositions plan,
            ReadOptions options,
            boolean imputes,
            String remedy,
            TableBuilder builder) {
        this.header = header;
        this.plan = plan;
        this.options = options;
        range = Likelihoods.of(options.family(), plan.schema()).range();
        this.imputes = imputes;
        this.builder = builder;
        encoder = new RowEncoder(header, plan, remedy);
        target = new CellReader(header, plan.target(), plan.schema().target(), "");
        others.add(target);
        otherTargets = plan.otherTargetReaders(header);
        others.addAll(otherTargets);
        otherLabels = new double[otherTargets.size()];
        weights = other(plan.weights());
        counts = other(plan.counts());
        offset = other(plan.offset());
        group = other(plan.group());
        usedLevels = new boolean[plan.features().length][];
        for (int k = 0; k < usedLevels.length; k++) {
            usedLevels[k] = new boolean[encoder.readers[k].column.levels().size()];
        }
    }

    private @Nullable CellReader other(int position) {
        if (position < 0) {
            return null;
        }
        CellReader reader = CellReader.ofRole(header, position, plan.schema().target());
        others.add(reader);
        return reader;
    }

    @Override
    public boolean visit(Cells cells) {
        for (int row = 0; row < cells.rows(); row++) {
            if (!Double.isNaN(cells.numbers()[row * header.columns() + target.position]) || !isEmpty(cells, row)) {
                add(cells, row);
            }
        }
        return true;
    }

    /**
     * Whether a row is a blank line. Only text and spreadsheets have those: elsewhere a row of gaps counts as a row.
     */
    private boolean isEmpty(Cells cells, int row) {
        return cells.firstFilled(row, header.columns()) == header.columns() && header.typed();
    }

    private void add(Cells cells, int row) {
        rows++;
        long line = cells.line(row);
        encoder.encode(cells, row);
        double weight = weights == null ? 1 : weights.read(cells, row);
        double label = label(cells, row, weight);
        if (weights != null && weight < 0) {
            throw weights.error(
                    line,
                    "the weight is " + NumberParser.text(weight) + ", but none can be negative. Use 0 to skip a row.");
        }
        double count = counts == null ? 1 : counts.read(cells, row);
        if (counts != null && !Double.isNaN(count) && !Counts.isCount(count)) {
            throw counts.error(line, "the count is " + NumberParser.text(count) + ", but " + Counts.RULE);
        }
        double known = offset == null ? 0 : offset.read(cells, row);
        String key = group == null ? "" : group.group(cells, row);
        totals.add(label, cells.numbers()[row * header.columns() + plan.features()[plan.features().length - 1]], line);
        boolean labelled = true;
        for (int k = 0; k < otherLabels.length; k++) {
            otherLabels[k] = otherTargets.get(k).read(cells, row);
            labelled &= !Double.isNaN(otherLabels[k]);
        }
        boolean unusable =
                !labelled || Double.isNaN(label + weight + count + known) || (group != null && key.isEmpty());
        if (unusable || (encoder.gap >= 0 && !imputes)) {
            refuseIfAsked(line);
            dropped++;
            fillable += unusable ? 0 : 1;
        } else if (encoder.unseen >= 0) {
            encoder.countUnseen(cells, row);
        } else {
            builder.setOtherLabels(otherLabels);
            builder.add(encoder.row(), label, weight, count, known, hash(key), line);
            keep(label);
        }
    }

    private void keep(double label) {
        kept++;
        imputed += encoder.gap >= 0 ? 1 : 0;
        least = Math.min(least, label);
        most = Math.max(most, label);
        for (int k = 0; !encoder.isNumeric() && k < usedLevels.length; k++) {
            if (usedLevels[k].length > 0 && encoder.levels[k] >= 0) {
                usedLevels[k][encoder.levels[k]] = true;
            }
        }
    }

    private double label(Cells cells, int row, double weight) {
        double label = target.read(cells, row);
        Trials trials = plan.schema().trials();
        if (trials != null) {
            try {
                return trials.proportion(label, weight);
            } catch (InvalidInputException e) {
                throw (weights == null || Counts.isCount(weight) ? target : weights)
                        .error(cells.line(row), String.valueOf(e.getMessage()));
            }
        }
        boolean category = target.column.kind() == Column.Kind.CATEGORY;
        if (category && label == CellReader.UNSEEN) {
            throw target.error(
                    cells.line(row),
                    "found " + CellWords.quote(cells.text(row, target.position))
                            + (range.binary()
                                    ? ", but the two outcomes of --family binomial are "
                                    : ", but the model's classes are ")
                            + FeatureKinds.shown(target.column.levels()) + ". Correct it, or leave it empty.");
        }
        if (range.excludes(label)) {
            String value =
                    range.binary() ? CellWords.quote(cells.text(row, target.position)) : NumberParser.text(label);
            throw target.error(cells.line(row), range.refusal(value));
        }
        return label;
    }

    /** 64-bit FNV-1a. Keys are not stored, so any number of groups takes no memory. */
    static long hash(String key) {
        long hash = 0xCBF29CE484222325L;
        for (int i = 0; i < key.length(); i++) {
            hash = (hash ^ key.charAt(i)) * 0x100000001B3L;
        }
        return hash;
    }

    private void refuseIfAsked(long line) {
        if (!options.refusesGaps()) {
            return;
        }
        for (CellReader reader : all()) {
            if (reader.gaps > 0) {
                throw reader.error(
                        line, "there is a gap, and --missing is refuse. Fill it in, or use --missing drop or impute.");
            }
        }
    }

    private List<CellReader> all() {
        List<CellReader> all = new ArrayList<>(Arrays.asList(encoder.readers));
        all.addAll(others);
        return all;
    }

    /** The levels of a feature column that occur in the rows that were kept. */
    List<String> usedLevels(int k) {
        List<String> used = new ArrayList<>();
        for (int level = 0; level < usedLevels[k].length; level++) {
            if (usedLevels[k][level]) {
                used.add(encoder.readers[k].column.levels().get(level));
            }
        }
        return used;
    }

    /** Reads the rows that are present. */
    void read(CellSource source, List<String> notes) throws IOException {
        PresentRows present = new PresentRows(source, plan.weights(), plan.counts());
        present.scan(plan.wanted(header.columns()), this);
        if (rows == 0) {
            throw present.noRows();
        }
        present.describe(notes);
    }

    DroppedRows dropped() {
        return new DroppedRows(kept, dropped, fillable);
    }

    /** Checks what only all rows together can show, and says what was left out. */
    void finish(List<String> notes) {
        for (CellReader reader : all()) {
            reader.finish(rows, notes);
        }
        List<String> losses = new ArrayList<>();
        if (dropped > 0) {
            losses.add("Dropped " + dropped + " of " + CellWords.count(rows, "row") + " for gaps: "
                    + RowEncoder.describeGaps(imputes ? others : all()) + "."
                    + (imputes || 10 * dropped < rows ? "" : " To keep more, use --missing impute or --ignore."));
        }
        encoder.describeUnseen("Dropped", losses);
        if (kept == 0) {
            throw header.error("no row can be used. " + String.join(" ", losses) + " Fill in the cells.");
        }
        notes.addAll(losses);
        if (imputed > 0) {
            notes.add("Gaps in " + CellWords.count(imputed, "row") + " are imputed: "
                    + RowEncoder.describeGaps(Arrays.asList(encoder.readers)) + ".");
        }
        totals.check(header, target.position);
    }

    /** A fit of a yes/no outcome needs both outcomes. */
    void requireBothOutcomes() {
        if (least == most) {
            List<String> levels = target.column.levels();
            String only = levels.isEmpty() ? NumberParser.text(least) : levels.get((int) least);
            throw TargetCoding.notTwoLevels(header, target.column.name(), List.of(only), false);
        }
    }
}
