/** How a response depends on the linear predictor: one class for each family, and the only place that tells them apart. */
@NullMarked
package io.github.indexfit.internal.likelihood;

import org.jspecify.annotations.NullMarked;
