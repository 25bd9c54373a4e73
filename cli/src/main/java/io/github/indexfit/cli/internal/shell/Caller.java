package io.github.indexfit.cli.internal.shell;

import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.io.internal.output.TableWriter;

/** A program that runs a command through the engine, and so needs no file for a model or a table of results. */
public interface Caller {
    /** The model that came with the request. */
    FittedModel model();

    TableWriter table();
}
