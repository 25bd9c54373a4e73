package io.github.indexfit.kernels;

/** Picks the back end once for the JVM. */
final class KernelChoice {
    static final Kernels CHOSEN = new ScalarKernels();

    private KernelChoice() {}
}
