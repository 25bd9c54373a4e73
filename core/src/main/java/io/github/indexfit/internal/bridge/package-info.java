/** The passage between the public types and the internal ones that they wrap. */
@NullMarked
package io.github.indexfit.internal.bridge;

import org.jspecify.annotations.NullMarked;
