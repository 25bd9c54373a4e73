package io.github.indexfit.internal.single;

/** A direction to start from, in whitened coordinates, with the name that the summary gives it. */
record Start(String name, double[] direction) {}
