package io.github.indexfit.internal.sample;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Counts;
import io.github.indexfit.internal.data.Pass;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The pass that picks a sample's rows, each by a hash of the seed and its number. A counted row is picked as often as
 * its copies would be.
 *
 * @param rate the chance that a row is in the sample
 * @param commonRate the chance that it is among the common rows, which do not depend on the sample's size
 * @param varies whether some size of sample would leave rows out; if not, there is no need for common rows
 */
record Draw(long seed, double rate, double commonRate, boolean varies) implements Pass<Draw.Drawn> {

    /** Independent rows have their fold before they are drawn. Groups get theirs from all the common rows. */
    static final class Drawn implements Serializable {
        private static final long serialVersionUID = 1L;

        /** The sample's rows that are known to be in fold 0, and the rest. */
        final ArrayList<Block> held = new ArrayList<>();

        final ArrayList<Block> others = new ArrayList<>();

        /** The common rows that are, or may be, in fold 0. */
        final ArrayList<Block> common = new ArrayList<>();
    }

    @Override
    public Drawn start() {
        return new Drawn();
    }

    @Override
    public void add(Drawn drawn, Block block) {
        boolean splits = varies && block.groups() == null;
        double[] held = new double[block.rows()];
        double[] others = new double[block.rows()];
        for (int i = 0; i < block.rows(); i++) {
            double count = block.weight(i) > 0 ? block.count(i) : 0;
            held[i] = splits ? Counts.picked(seed + 3, block.firstRow() + i, count, 1.0 / Sample.FOLDS) : 0;
            others[i] = count - held[i];
        }
        pick(block, others, seed, rate, drawn.others);
        if (splits) {
            pick(block, held, seed + 4, rate, drawn.held);
            pick(block, held, seed + 4, commonRate, drawn.common);
        } else if (varies) {
            pick(block, others, seed, commonRate, drawn.common);
        }
    }

    private static void pick(Block block, double[] counts, long seed, double chance, List<Block> into) {
        int[] times = new int[block.rows()];
        int total = 0;
        for (int i = 0; i < times.length; i++) {
            times[i] = (int) Counts.picked(seed, block.firstRow() + i, counts[i], chance);
            total += times[i];
        }
        int[] chosen = new int[total];
        int at = 0;
        for (int i = 0; i < times.length; i++) {
            for (int copy = 0; copy < times[i]; copy++) {
                chosen[at++] = i;
            }
        }
        if (total > 0) {
            into.add(block.select(chosen, total, 0));
        }
    }

    @Override
    public void merge(Drawn drawn, Drawn later) {
        drawn.held.addAll(later.held);
        drawn.others.addAll(later.others);
        drawn.common.addAll(later.common);
    }
}
