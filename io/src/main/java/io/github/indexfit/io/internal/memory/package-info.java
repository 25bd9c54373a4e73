/** Tables that another program hands over in binary. */
@NullMarked
package io.github.indexfit.io.internal.memory;

import org.jspecify.annotations.NullMarked;
