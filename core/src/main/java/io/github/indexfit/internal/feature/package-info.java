/** The features of a block of rows, as the products that terms and the solver need, and their source columns. */
@NullMarked
package io.github.indexfit.internal.feature;

import org.jspecify.annotations.NullMarked;
