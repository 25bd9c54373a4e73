/** A joint link: kernels on indices that a model's own slopes give. */
@NullMarked
package io.github.indexfit.internal.search.joint;

import org.jspecify.annotations.NullMarked;
