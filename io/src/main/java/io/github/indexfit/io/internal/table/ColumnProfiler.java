package io.github.indexfit.io.internal.table;

import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.Header;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Profiles columns until the kind of each is settled. For a table of numbers, its first rows do that. */
final class ColumnProfiler implements Cells.Visitor {
    /** The memory that a short string takes in a set, with some to spare. */
    private static final int DOUBLES_PER_LEVEL = 30;

    private final Header header;
    private final List<ColumnProfile> open;
    private final Predicate<ColumnProfile> settled;
    private long rows;

    ColumnProfiler(Header header, List<ColumnProfile> profiles, Predicate<ColumnProfile> settled) {
        this.header = header;
        this.open = new ArrayList<>(profiles);
        this.settled = settled;
    }

    long rows() {
        return rows;
    }

    @Override
    public boolean visit(Cells cells) {
        rows += cells.rows();
        long levels = 0;
        for (ColumnProfile profile : open) {
            profile.add(cells, header.columns());
            levels += profile.levels.size();
        }
        open.removeIf(settled);
        Memory.require(
                (double) levels,
                DOUBLES_PER_LEVEL,
                "Telling apart the levels of the text columns of " + header.file(),
                "Choose fewer columns with --features");
        return !open.isEmpty();
    }
}
