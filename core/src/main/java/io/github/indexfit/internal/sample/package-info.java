/** The standardised subsample, held in memory, on which estimators search. */
@NullMarked
package io.github.indexfit.internal.sample;

import org.jspecify.annotations.NullMarked;
