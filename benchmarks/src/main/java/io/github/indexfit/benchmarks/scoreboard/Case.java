package io.github.indexfit.benchmarks.scoreboard;

import java.util.function.Function;

/** A kind of planted problem, and the name of the figure that scores it. */
record Case(String name, String figure, Function<Trial, TrialOutcome> problem) {}
