package io.github.indexfit.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import com.sun.management.ThreadMXBean;
import io.github.indexfit.kernels.Workload.Call;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds once the compiler has done its work. The time limit only keeps a failure from hanging. */
class WarmKernelsTest {
    private static final long PATIENCE = Duration.ofMinutes(2).toNanos();
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final Workload WORKLOAD = new Workload(1, 203, 37, 11, 1);

    @ParameterizedTest
    @EnumSource
    void compiledVectorCodeAllocatesNothingAndKeepsItsBits(Call call) {
        Kernels vector = KernelChoice.named("vector");
        double[] out = WORKLOAD.output(call);
        long start = System.nanoTime();
        long allocated;
        do {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            WORKLOAD.run(call, vector, out);
            allocated = THREADS.getCurrentThreadAllocatedBytes() - before;
        } while (allocated > 0 && System.nanoTime() - start < PATIENCE);
        assertThat(allocated).isZero();
        assertArrayEquals(WORKLOAD.actual(call, KernelChoice.named("scalar")), WORKLOAD.actual(call, vector));
    }

    @Test
    void littleWorkStaysScalarAndMuchWorkMovesToVectorsWithTheSameBits() {
        AdaptiveBackend backend = new AdaptiveBackend();
        Kernels kernels = new BlockKernels(backend);
        double[] first = WORKLOAD.actual(Call.WEIGHTED_GRAM, kernels);
        assertThat(backend.loopsFor(Work.PRODUCT, Work.PRODUCT.breakEven)).isSameAs(ScalarLoops.INSTANCE);
        long start = System.nanoTime();
        while (backend.loopsFor(Work.PRODUCT, 0) == ScalarLoops.INSTANCE && System.nanoTime() - start < PATIENCE) {
            assertArrayEquals(first, WORKLOAD.actual(Call.WEIGHTED_GRAM, kernels));
        }
        assertThat(backend.loopsFor(Work.PRODUCT, 0)).isInstanceOf(VectorLoops.class);
        assertThat(backend.loopsFor(Work.SCALE, 0)).isSameAs(ScalarLoops.INSTANCE);
        assertArrayEquals(first, WORKLOAD.actual(Call.WEIGHTED_GRAM, kernels));
    }

    @ParameterizedTest
    @EnumSource
    void aRehearsalFitsItsArraysAndReachesTheLoops(Work work) {
        double[] in = new double[Work.REHEARSAL_LENGTH];
        Arrays.setAll(in, i -> 1.0 / (1 + i));
        double[] scalar = new double[in.length];
        double[] vector = new double[in.length];
        for (int call = 0; call < 100; call++) {
            work.rehearse(ScalarLoops.INSTANCE, call, in, scalar);
            work.rehearse(VectorModule.load(), call, in, vector);
        }
        assertThat(Math.abs(vector[0]) + Math.abs(vector[9])).isPositive();
    }
}
