/** How close a fitted model is to a planted one. */
@NullMarked
package io.github.indexfit.lab.internal.score;

import org.jspecify.annotations.NullMarked;
