/** Hermite moments of the labels, and the directions that they reveal. */
@NullMarked
package io.github.indexfit.internal.moment;

import org.jspecify.annotations.NullMarked;
