/** The entry points: from rows and options to a fitted model. */
@NullMarked
package io.github.indexfit.internal.fit;

import org.jspecify.annotations.NullMarked;
