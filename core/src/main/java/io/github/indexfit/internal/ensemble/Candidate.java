package io.github.indexfit.internal.ensemble;

import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.term.Predictor;
import java.util.List;
import java.util.function.Function;

/**
 * One kind of model, with its settings chosen on validation rows.
 *
 * @param validated for each split, the model of its fitting rows
 * @param refit gives the model of more rows under those settings
 */
record Candidate(String name, List<Predictor> validated, Function<Sample, Predictor> refit) {}
