/** Export to ONNX, in double precision, with a protobuf encoder of its own. */
@NullMarked
package io.github.indexfit.io.internal.onnx;

import org.jspecify.annotations.NullMarked;
