package io.github.indexfit.benchmarks;

import io.github.indexfit.kernels.Kernels;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One thread's passes over 256 MB of blocks, which is more than a cache holds. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsPrepend = "-Dindexfit.kernels=vector")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class KernelBenchmark {
    private static final int BLOCKS = 256;
    private static final int BLOCK_DOUBLES = (1 << 17) - 8;

    @Param({"64", "512"})
    public int d;

    private final double[][] x = new double[BLOCKS][];
    private final double[][] y = new double[BLOCKS][];
    private double[] w = new double[0];
    private int rows;

    /** The rows of a pass with d columns. */
    static int totalRows(int d) {
        return BLOCKS * (BLOCK_DOUBLES / d);
    }

    @Setup
    public void fill() {
        SplittableRandom random = new SplittableRandom(0);
        rows = totalRows(d) / BLOCKS;
        w = random.doubles(d, -1, 1).toArray();
        for (int b = 0; b < BLOCKS; b++) {
            x[b] = random.doubles((long) rows * d, -1, 1).toArray();
            y[b] = random.doubles(rows, -1, 1).toArray();
        }
    }

    /** Reads every number once, front to back, as a vectorised sum of squares. */
    @Benchmark
    public double plainRead() {
        double sum = 0;
        for (double[] block : x) {
            sum += Kernels.get().dot(block, 0, block, 0, block.length);
        }
        return sum;
    }

    /** The limit that memory sets: one number from each cache line, in four streams. */
    @Benchmark
    public double touchLines() {
        double sum = 0;
        for (double[] block : x) {
            int quarter = block.length / 4;
            for (int i = 0; i < quarter; i += 8) {
                sum += (block[i] + block[quarter + i]) + (block[2 * quarter + i] + block[3 * quarter + i]);
            }
        }
        return sum;
    }

    /** z = Xw, r = y·He₃(z), g = Xᵀr. */
    @Benchmark
    public double[] fusedPass() {
        double[] gradient = new double[d];
        for (int b = 0; b < BLOCKS; b++) {
            double[] labels = y[b];
            Kernels.RowFactors factors = (row, count, z, at) -> {
                for (int i = 0; i < count; i++) {
                    double index = z[at + i];
                    z[at + i] = labels[row + i] * index * (index * index - 3);
                }
            };
            Kernels.get().fused(x[b], rows, d, w, factors, gradient);
        }
        return gradient;
    }

    /** Xᵀ diag(y) X, with y of both signs. */
    @Benchmark
    public double[] weightedGram() {
        double[] gram = new double[d * d];
        for (int b = 0; b < BLOCKS; b++) {
            Kernels.get().gram(x[b], 0, rows, d, y[b], gram);
        }
        return gram;
    }
}
