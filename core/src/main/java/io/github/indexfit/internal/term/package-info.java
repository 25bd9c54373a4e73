/** The fitted function of one index. */
@NullMarked
package io.github.indexfit.internal.term;

import org.jspecify.annotations.NullMarked;
