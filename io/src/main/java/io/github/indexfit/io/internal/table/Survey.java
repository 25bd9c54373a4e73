package io.github.indexfit.io.internal.table;

import io.github.indexfit.internal.data.Heap;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.Header;
import java.util.List;
import java.util.function.Predicate;

/** Profiles columns until the kind of each is settled. For a table of numbers, its first rows do that. */
final class Survey implements Cells.Visitor {
    private static final long BYTES_PER_LEVEL = 400;

    private final Header header;
    private final List<Profile> profiles;
    private final Predicate<Profile> settled;
    private long rows;

    Survey(Header header, List<Profile> profiles, Predicate<Profile> settled) {
        this.header = header;
        this.profiles = profiles;
        this.settled = settled;
    }

    long rows() {
        return rows;
    }

    @Override
    public boolean visit(Cells cells) {
        rows += cells.rows();
        boolean more = false;
        long levels = 0;
        for (Profile profile : profiles) {
            if (rows == cells.rows() || !settled.test(profile)) {
                profile.add(cells, header.columns());
                more |= !settled.test(profile);
            }
            levels += profile.levels.size();
        }
        if (levels * BYTES_PER_LEVEL > Heap.bytes()) {
            throw header.error("its text columns have " + levels + " levels in the first " + rows + " rows. That "
                    + Heap.shortfall(2 * levels * BYTES_PER_LEVEL) + ", or choose columns with --features.");
        }
        return more;
    }
}
