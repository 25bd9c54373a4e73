package io.github.indexfit.benchmarks;

import io.github.indexfit.SingleIndex;
import io.github.indexfit.SparseNetwork;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.lab.internal.simulate.Design;
import io.github.indexfit.lab.internal.simulate.Noise;
import io.github.indexfit.lab.internal.simulate.Scenario;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Default fits of planted models, against the peers on the same rows. */
final class FitComparison {
    private static final String MLP_SCRIPT = "benchmarks/python/mlp.py";
    private static final String BOOSTING_SCRIPT = "benchmarks/python/boosting.py";
    private static final String PPR_SCRIPT = "benchmarks/r/ppr.R";

    private FitComparison() {}

    private record Results(ToolResult cold, ToolResult warm, ToolResult peer) {}

    /** A learned link, on a monotone link and on one with no linear part. */
    static void single(int rows) throws IOException, InterruptedException {
        boolean hasPpr = Peer.PPR.isPresent();
        boolean hasMlp = Peer.MLP.isPresent();
        List<Results> ppr = new ArrayList<>();
        List<Results> mlp = new ArrayList<>();
        for (String link : List.of("tanh", "he3")) {
            try (PlantedArrays data = PlantedArrays.write(PlantedArrays.singleIndex(link, 50), rows)) {
                ToolResult.printHeading(rows + " x 50, link " + link);
                ToolResult cold = ToolResult.cold(data, "single").printed();
                ToolResult warm =
                        ToolResult.warm(data, SingleIndex.defaults()::fit).printed();
                if (hasPpr) {
                    ppr.add(new Results(
                            cold,
                            warm,
                            ToolResult.peer(Peer.PPR, PPR_SCRIPT, data, "1").printed()));
                }
                if (hasMlp) {
                    String activation = link.equals("tanh") ? "tanh" : "relu";
                    mlp.add(new Results(
                            cold,
                            warm,
                            ToolResult.peer(Peer.MLP, MLP_SCRIPT, data, activation)
                                    .printed()));
                }
            }
        }
        if (hasPpr) {
            RatioLine.atLeast("whole process, times as fast as ppr (geometric mean)", speed(ppr, Results::cold), 15);
            RatioLine.atLeast("warm fit, times as fast as ppr (geometric mean)", speed(ppr, Results::warm), 50);
            RatioLine.atMost("1 - overlap, over that of ppr (worse link)", worst(ppr, ToolResult::miss), 1.5);
        }
        if (hasMlp) {
            RatioLine.atLeast("whole process, times as fast as the MLP (geometric mean)", speed(mlp, Results::cold), 4);
            RatioLine.atMost("test error, over that of the MLP (worse link)", worst(mlp, ToolResult::error), 1);
        }
    }

    /** Five ReLU neurons with biases, on 10 of 100 features each and then on all. No tool is told their number. */
    static void network(int rows) throws IOException, InterruptedException {
        network(rows, 10, 3);
        network(rows, 100, 2);
    }

    private static void network(int rows, int inputs, double target) throws IOException, InterruptedException {
        Scenario scenario = new Scenario(
                ModelKind.NETWORK,
                StandardLink.of("relu"),
                Design.GAUSSIAN,
                100,
                5,
                inputs,
                true,
                Noise.GAUSSIAN,
                PlantedArrays.NOISE);
        try (PlantedArrays data = PlantedArrays.write(scenario.plant(0), rows)) {
            ToolResult.printHeading(rows + " x 100, 5 neurons of " + inputs + " inputs");
            ToolResult cold = ToolResult.cold(data, "network").printed();
            ToolResult warm =
                    ToolResult.warm(data, SparseNetwork.defaults()::fit).printed();
            if (Peer.MLP.isPresent()) {
                ToolResult mlp =
                        ToolResult.peer(Peer.MLP, MLP_SCRIPT, data, "relu").printed();
                RatioLine.atLeast("whole process, times as fast as the MLP", mlp.seconds() / cold.seconds(), target);
                RatioLine.atLeast("warm fit, times as fast as the MLP", mlp.seconds() / warm.seconds(), target);
                RatioLine.atMost("test error, over that of the MLP", cold.error() / mlp.error(), 1);
            }
        }
    }

    /** Three indices, each on 10 of 50 skewed and correlated features. */
    static void large(int rows) throws IOException, InterruptedException {
        Scenario scenario = new Scenario(
                ModelKind.MULTI, StandardLink.of("tanh"), Design.SKEWED, 50, 3, 10, false, Noise.GAUSSIAN, 0.3);
        try (PlantedArrays data = PlantedArrays.write(scenario.plant(0), rows)) {
            ToolResult.printHeading(rows + " x 50, 3 indices of skewed features");
            ToolResult cold = ToolResult.cold(data, "auto").printed();
            for (String mode : Peer.LIGHTGBM.isPresent() ? List.of("stopped", "default") : List.<String>of()) {
                ToolResult peer = ToolResult.peer(Peer.LIGHTGBM, BOOSTING_SCRIPT, data, mode)
                        .printed();
                RatioLine.atLeast(
                        "whole process, times as fast as LightGBM (" + mode + ")", peer.seconds() / cold.seconds(), 2);
                RatioLine.atMost("test error, over that of LightGBM (" + mode + ")", cold.error() / peer.error(), 1);
            }
        }
    }

    private static double speed(List<Results> cases, Function<Results, ToolResult> ours) {
        return Math.exp(cases.stream()
                .mapToDouble(each ->
                        Math.log(each.peer().seconds() / ours.apply(each).seconds()))
                .average()
                .orElseThrow());
    }

    private static double worst(List<Results> cases, ToDoubleFunction<ToolResult> error) {
        return cases.stream()
                .mapToDouble(each -> error.applyAsDouble(each.cold()) / error.applyAsDouble(each.peer()))
                .max()
                .orElseThrow();
    }
}
