/** Ways to rewrite a network that keep nearly the same function. */
@NullMarked
package io.github.indexfit.internal.search.network;

import org.jspecify.annotations.NullMarked;
