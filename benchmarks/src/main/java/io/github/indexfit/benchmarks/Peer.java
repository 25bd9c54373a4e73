package io.github.indexfit.benchmarks;

import java.util.List;

/** The other tools, any of which may be missing. */
enum Peer {
    PPR("R's ppr", "Put Rscript on the PATH"),
    MLP("scikit-learn's MLP", "Set PYTHON to an interpreter that has scikit-learn"),
    LIGHTGBM("LightGBM", "Set PYTHON to an interpreter that has lightgbm and pandas"),
    GLUM("glum and scikit-learn", "Set PYTHON to an interpreter that has both"),
    NUMPY("numpy", "Set PYTHON to an interpreter that has numpy"),
    SCIPY("scipy", "Set PYTHON to an interpreter that has scipy");

    private final String title;
    private final String remedy;

    Peer(String title, String remedy) {
        this.title = title;
        this.remedy = remedy;
    }

    String title() {
        return title;
    }

    String interpreter() {
        return this == PPR ? "Rscript" : System.getenv().getOrDefault("PYTHON", "python3");
    }

    /** Whether it can run. If not, prints that it is skipped. */
    boolean isPresent() throws InterruptedException {
        boolean present = ProcessUsage.succeeds(
                switch (this) {
                    case PPR -> List.of(interpreter(), "--version");
                    case MLP -> List.of(interpreter(), "-c", "import sklearn");
                    case LIGHTGBM -> List.of(interpreter(), "-c", "import lightgbm, pandas");
                    case GLUM -> List.of(interpreter(), "-c", "import glum, sklearn");
                    case SCIPY -> List.of(interpreter(), "-c", "import scipy");
                    case NUMPY -> List.of(interpreter(), "-c", "import numpy");
                });
        if (!present) {
            System.out.println("Skipped " + title + ", which is missing. " + remedy + ".");
        }
        return present;
    }
}
