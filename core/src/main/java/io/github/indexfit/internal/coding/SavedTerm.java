package io.github.indexfit.internal.coding;

import io.github.indexfit.internal.term.IndexTerm;

/**
 * One index in the file's units and layout, with weights of length 1 on the table's own features.
 *
 * @param length the factor in z̃ = length · z + shift, between the solver's index z̃ and this one
 */
public record SavedTerm(IndexTerm index, double length, double shift) {
    /** The solver's index where this one has this value. */
    public double solverIndex(double z) {
        return length * z + shift;
    }
}
