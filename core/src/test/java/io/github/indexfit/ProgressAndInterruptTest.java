package io.github.indexfit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.fit.CrossValidation;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.MonotoneProgress;
import io.github.indexfit.internal.spec.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjDoubleConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Following and cancelling a fit. The listener chooses the moment of each interrupt, so nothing depends on a clock. */
class ProgressAndInterruptTest {
    private static final double[] PROBE = {0.3, -0.2, 1, 0.5};
    private static final Samples SAMPLES = samples();

    enum Estimator {
        SINGLE,
        MULTI,
        NETWORK,
        PUBLISHED_SINGLE,
        PUBLISHED_NETWORK;

        IndexModel fit(ObjDoubleConsumer<String> listener) {
            SingleIndex single = SingleIndex.defaults().withProgress(listener).withThreads(2);
            SparseNetwork network = SparseNetwork.defaults()
                    .withProgress(listener)
                    .withThreads(2)
                    .withTerms(2);
            return switch (this) {
                case SINGLE -> single.fit(SAMPLES);
                case MULTI ->
                    MultiIndex.defaults()
                            .withProgress(listener)
                            .withThreads(2)
                            .withTerms(2)
                            .fit(SAMPLES);
                case NETWORK -> network.fit(SAMPLES);
                case PUBLISHED_SINGLE ->
                    single.withMethod(FitMethod.PAPER).withLink(Link.of("relu")).fit(SAMPLES);
                case PUBLISHED_NETWORK -> network.withMethod(FitMethod.PAPER).fit(SAMPLES);
            };
        }
    }

    private static Samples samples() {
        SplittableRandom random = new SplittableRandom(5);
        double[][] x = new double[600][PROBE.length];
        double[] y = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            for (int k = 0; k < PROBE.length; k++) {
                x[i][k] = random.nextGaussian();
            }
            y[i] = (Math.max(0, x[i][0]) + Math.max(0, x[i][1])) / 2 + 0.05 * random.nextGaussian();
        }
        return Samples.of(x, y);
    }

    @AfterEach
    void clearStatus() {
        Thread.interrupted();
    }

    @ParameterizedTest
    @EnumSource(Estimator.class)
    void progressRisesToOneAndAnInterruptEndsTheFitWithoutATrace(Estimator estimator) {
        List<Double> fractions = new ArrayList<>();
        double expected =
                estimator.fit((stage, fraction) -> fractions.add(fraction)).predict(PROBE);
        assertThat(fractions).hasSizeGreaterThan(2).isSorted().startsWith(0.0).endsWith(1.0);

        Thread caller = Thread.currentThread();
        for (int moment : new int[] {1, (fractions.size() + 1) / 2, fractions.size() - 1}) {
            AtomicInteger calls = new AtomicInteger();
            assertThatThrownBy(() -> estimator.fit((stage, fraction) -> {
                        if (calls.incrementAndGet() == moment) {
                            caller.interrupt();
                        }
                    }))
                    .isInstanceOf(CancellationException.class);
            assertThat(Thread.interrupted()).as("the interrupt status").isTrue();
            assertThat(calls).hasValue(moment);
        }
        assertThat(estimator.fit((stage, fraction) -> {}).predict(PROBE)).isEqualTo(expected);
    }

    @ParameterizedTest
    @EnumSource(Estimator.class)
    void aListenersExceptionEndsTheFit(Estimator estimator) {
        RuntimeException stop = new IllegalStateException("enough");
        AtomicInteger calls = new AtomicInteger();
        assertThatThrownBy(() -> estimator.fit((stage, fraction) -> {
                    if (calls.incrementAndGet() == 3) {
                        throw stop;
                    }
                }))
                .isSameAs(stop);
        assertThat(calls).hasValue(3);
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void reportsFromManyThreadsArriveOneAtATimeAndNeverFall() {
        AtomicInteger inside = new AtomicInteger();
        List<Double> fractions = new ArrayList<>();
        Progress progress = new MonotoneProgress((stage, fraction) -> {
            assertThat(inside.incrementAndGet()).isOne();
            fractions.add(fraction);
            inside.decrementAndGet();
        });
        Workers.of(4).forEach(5000, i -> progress.report("", i % 7 == 0 ? Double.NaN : i % 13 * i / 40_000.0 - 0.1));
        assertThat(fractions).hasSize(5000).isSorted().allMatch(fraction -> fraction >= 0 && fraction <= 1);
    }

    @Test
    void anInterruptEndsCrossValidation() {
        Thread caller = Thread.currentThread();
        Table table = Bridge.unwrap(SAMPLES);
        List<String> stages = new ArrayList<>();
        FitOptions options = FitOptions.defaults().withProgress((stage, fraction) -> {
            stages.add(stage);
            if (stage.startsWith("fold 2")) {
                caller.interrupt();
            }
        });
        assertThatThrownBy(() -> CrossValidation.run(table.rows(Workers.of(2)), table.schema(), options, 3))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(stages).noneMatch(stage -> stage.startsWith("fold 3"));
    }
}
