/** Quadratic penalties on a vector of parameters, and the keys of their precisions. */
@NullMarked
package io.github.indexfit.internal.penalty;

import org.jspecify.annotations.NullMarked;
