package io.github.indexfit.internal.spec;

/** Hears how far a fit has come. It may be called from any thread. */
@FunctionalInterface
public interface Progress {
    Progress SILENT = (stage, fraction) -> {};

    /** The fraction is a rough share of the whole fit, from 0 to 1. */
    void report(String stage, double fraction);
}
