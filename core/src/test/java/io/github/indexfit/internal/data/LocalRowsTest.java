package io.github.indexfit.internal.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LocalRowsTest {
    private record RowOrder() implements Pass<ArrayList<Long>> {
        @Override
        public ArrayList<Long> start() {
            return new ArrayList<>();
        }

        @Override
        public void add(ArrayList<Long> seen, Block block) {
            seen.add(block.firstRow());
        }

        @Override
        public void merge(ArrayList<Long> seen, ArrayList<Long> later) {
            seen.addAll(later);
        }
    }

    @Property(tries = 40, seed = "1")
    void blocksAreMergedInRowOrder(
            @ForAll @IntRange(max = 400) int count, @ForAll @IntRange(min = 1, max = 7) int threads) {
        List<Block> blocks = LongStream.range(0, count)
                .mapToObj(row -> Block.of(row, 1, 1, new double[1], new double[1]))
                .toList();
        Rows rows = new LocalRows(BlockStore.inMemory(blocks, 1), Workers.of(threads));
        assertThat(rows.run(new RowOrder()))
                .isEqualTo(LongStream.range(0, count).boxed().toList());
    }

    @Test
    void nestedWorkStaysWithinTheBudgetOfThreads() {
        Workers workers = Workers.of(3);
        AtomicInteger busy = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        AtomicInteger done = new AtomicInteger();
        workers.forEach(
                8,
                outer -> workers.forEach(50, inner -> {
                    most.accumulateAndGet(busy.incrementAndGet(), Math::max);
                    Thread.yield();
                    busy.decrementAndGet();
                    done.incrementAndGet();
                }));
        assertThat(done.get()).isEqualTo(400);
        assertThat(most.get()).isLessThanOrEqualTo(3);
    }

    @Test
    void aTasksFailureReachesTheCaller() {
        assertThatThrownBy(() -> Workers.of(4).forEach(100, i -> {
                    if (i == 57) {
                        throw new IllegalStateException("task 57");
                    }
                }))
                .hasMessage("task 57");
    }
}
