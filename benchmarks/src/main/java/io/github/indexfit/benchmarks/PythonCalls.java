package io.github.indexfit.benchmarks;

import io.github.indexfit.IndexModel;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.io.DataFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.Locale;

/**
 * What a call from Python adds: a warm fit from a numpy array beside the same fit in this JVM, and the prediction of one
 * row. The two take turns, so that both meet the same load. PYTHON names an interpreter that has the package.
 */
public final class PythonCalls {
    private static final int ROWS = 200_000;
    private static final int FEATURES = 50;
    private static final int WARM_UP = 4;
    private static final int ROUNDS = 21;

    private PythonCalls() {}

    public static void main(String[] args) throws IOException {
        try (PlantedArrays arrays = PlantedArrays.write(PlantedArrays.singleIndex("tanh(z)+0.3*z^2", FEATURES), ROWS);
                Samples samples = DataFiles.read(arrays.train(), "x" + (FEATURES + 1))) {
            Process python = new ProcessBuilder(
                            Peer.NUMPY.interpreter(),
                            "benchmarks/python/calls.py",
                            arrays.train().toString())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            try (Writer requests = python.outputWriter();
                    BufferedReader replies = python.inputReader()) {
                compare(samples, requests, replies);
            }
        }
    }

    private static void compare(Samples samples, Writer requests, BufferedReader replies) throws IOException {
        double[] java = new double[ROUNDS];
        double[] python = new double[ROUNDS];
        for (int round = -WARM_UP; round < ROUNDS; round++) {
            long start = System.nanoTime();
            IndexModel model = SingleIndex.defaults().fit(samples);
            java[Math.max(0, round)] = (System.nanoTime() - start) / 1e9;
            double[] reply = ask("fit", requests, replies);
            python[Math.max(0, round)] = reply[0];
            if (!(Math.abs(reply[1] - model.predict(new double[FEATURES])) < 1e-9)) {
                throw new IllegalStateException("The two fits are not the same.");
            }
        }
        System.out.printf(
                Locale.ROOT,
                "Median of %d warm fits: %.3f s in Java, from rows already read; %.3f s from numpy%n",
                ROUNDS,
                Statistics.median(java),
                Statistics.median(python));
        double[] ratios = new double[ROUNDS];
        Arrays.setAll(ratios, round -> python[round] / java[round]);
        RatioLine.atMost("a fit from numpy over the fit in Java, median of the pairs", Statistics.median(ratios), 1.25);
        double[] row = ask("predict", requests, replies);
        RatioLine.atMost("milliseconds to predict one row, median of the first 100", row[0], 5);
        RatioLine.atMost("milliseconds to predict one row, median of the next 1000", row[1], 5);
    }

    private static double[] ask(String request, Writer requests, BufferedReader replies) throws IOException {
        requests.append(request).append('\n').flush();
        String reply = replies.readLine();
        if (reply == null) {
            throw new IOException("Python stopped. Set PYTHON to an interpreter that has the indexfit package.");
        }
        return Arrays.stream(reply.split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}
