package io.github.indexfit.internal.coding;

import io.github.indexfit.internal.term.IndexTerm;

/**
 * A term in the file's units and layout, with weights of length 1 on the table's own features.
 *
 * @param length the factor in z̃ = length · z + shift, between the solver's index z̃ and this term's z
 */
public record SavedTerm(IndexTerm term, double length, double shift) {
    /** The solver's index where this term's has this value. */
    public double solverIndex(double index) {
        return length * index + shift;
    }
}
