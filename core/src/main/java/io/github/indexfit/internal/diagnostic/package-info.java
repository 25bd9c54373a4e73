/** Statistics of a fit's residuals, on which its warnings and the test of its link rest. */
@NullMarked
package io.github.indexfit.internal.diagnostic;

import org.jspecify.annotations.NullMarked;
