/** The one Gauss-Newton solver, over terms with masks, in standardised coordinates. */
@NullMarked
package io.github.indexfit.internal.optimize;

import org.jspecify.annotations.NullMarked;
