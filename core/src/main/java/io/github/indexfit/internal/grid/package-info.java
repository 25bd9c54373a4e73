/** Smooth weights on a grid of features: its cosine waves, and the search among them. */
@NullMarked
package io.github.indexfit.internal.grid;

import org.jspecify.annotations.NullMarked;
