package io.github.indexfit.kernels;

import org.jspecify.annotations.Nullable;

/** Picks the back end once for the JVM, by the system property {@value #PROPERTY}. */
final class KernelChoice {
    static final String PROPERTY = "indexfit.kernels";

    private static volatile @Nullable Kernels chosen;

    private KernelChoice() {}

    /** Not a static initialiser, which would bury the message of a bad choice in a linkage error. */
    static Kernels chosen() {
        Kernels kernels = chosen;
        return kernels != null ? kernels : choose();
    }

    private static synchronized Kernels choose() {
        Kernels kernels = chosen;
        if (kernels == null) {
            kernels = named(System.getProperty(PROPERTY, "auto"));
            chosen = kernels;
        }
        return kernels;
    }

    static Kernels named(String name) {
        return new BlockKernels(
                switch (name) {
                    case "auto" -> new AdaptiveBackend();
                    case "scalar" -> new Backend.Fixed(ScalarLoops.INSTANCE);
                    case "vector" -> new Backend.Fixed(requireVectorLoops());
                    default ->
                        throw new IllegalStateException(
                                "-D" + PROPERTY + " must be auto, scalar or vector, but was \"" + name + "\"");
                });
    }

    private static Loops requireVectorLoops() {
        try {
            return VectorModule.load();
        } catch (UnsupportedOperationException e) {
            throw new IllegalStateException("-D" + PROPERTY + "=vector cannot be met: " + e.getMessage(), e);
        }
    }
}
