/** The default network: one hidden layer, pruned or shrunken as the data prefers. */
@NullMarked
package io.github.indexfit.internal.network;

import org.jspecify.annotations.NullMarked;
