/** Scores, standard errors, bands and calibration of a fitted model. */
@NullMarked
package io.github.indexfit.internal.inference;

import org.jspecify.annotations.NullMarked;
