/** The two published algorithms, with their corrections, on features taken as standard Gaussian. */
@NullMarked
package io.github.indexfit.internal.paper;

import org.jspecify.annotations.NullMarked;
