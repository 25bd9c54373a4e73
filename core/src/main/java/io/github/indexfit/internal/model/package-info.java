/** The one model shape that every estimator returns. */
@NullMarked
package io.github.indexfit.internal.model;

import org.jspecify.annotations.NullMarked;
