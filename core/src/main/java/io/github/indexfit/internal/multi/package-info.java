/** The estimator with several indices. */
@NullMarked
package io.github.indexfit.internal.multi;

import org.jspecify.annotations.NullMarked;
