/** Earlier rows of a series as features of later ones. */
@NullMarked
package io.github.indexfit.internal.lag;

import org.jspecify.annotations.NullMarked;
