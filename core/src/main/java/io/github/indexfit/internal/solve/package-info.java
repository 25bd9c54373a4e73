/** The one Gauss-Newton solver, over terms with masks, in standardised coordinates. */
@NullMarked
package io.github.indexfit.internal.solve;

import org.jspecify.annotations.NullMarked;
