/** Gaussian-process regression, with length scales and warps from the marginal likelihood. */
@NullMarked
package io.github.indexfit.internal.process;

import org.jspecify.annotations.NullMarked;
