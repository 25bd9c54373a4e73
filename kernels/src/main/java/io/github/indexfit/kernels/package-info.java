/** Dense loops over row-major blocks, with a Vector API and a scalar back end. */
@NullMarked
package io.github.indexfit.kernels;

import org.jspecify.annotations.NullMarked;
