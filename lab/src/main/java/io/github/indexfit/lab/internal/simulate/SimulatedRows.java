package io.github.indexfit.lab.internal.simulate;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.LocalRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Workers;
import java.util.ArrayList;
import java.util.List;

/** The first rows of a simulation, kept in memory so that many methods and sizes share them. Not thread-safe. */
public final class SimulatedRows {
    private final Simulation simulation;
    private final List<Block> drawn = new ArrayList<>();

    public SimulatedRows(Simulation simulation) {
        this.simulation = simulation;
    }

    public Simulation simulation() {
        return simulation;
    }

    public BlockStore first(int rows) {
        int d = simulation.scenario().features();
        int capacity = Block.capacity(d);
        List<Block> blocks = new ArrayList<>();
        for (int from = 0; from < rows; from += capacity) {
            int count = Math.min(capacity, rows - from);
            int index = blocks.size();
            if (index == drawn.size()) {
                drawn.add(simulation.draw(from, count));
            } else if (drawn.get(index).rows() < count) {
                drawn.set(index, simulation.draw(from, count));
            }
            blocks.add(Block.of(
                    from, count, d, drawn.get(index).x(), drawn.get(index).y()));
        }
        return BlockStore.inMemory(blocks, d);
    }

    /** Passes over the first rows, on the caller's thread alone. */
    public Rows rows(int rows) {
        return new LocalRows(first(rows), Workers.of(1));
    }
}
