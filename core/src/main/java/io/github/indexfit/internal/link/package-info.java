/** The fitted function of one index. */
@NullMarked
package io.github.indexfit.internal.link;

import org.jspecify.annotations.NullMarked;
