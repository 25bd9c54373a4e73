/** Access for the other modules to what the public types wrap. Nothing in core depends on it. */
@NullMarked
package io.github.indexfit.internal.bridge;

import org.jspecify.annotations.NullMarked;
