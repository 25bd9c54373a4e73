/**
 * Excel workbooks, read with a zip library and an XML parser. Apache POI refuses Strict workbooks, and would add 60% to
 * the CPU time of a small sheet's fit. fastexcel-reader fails on those too, on ISO dates and on a missing styles part.
 */
@NullMarked
package io.github.indexfit.io.internal.xlsx;

import org.jspecify.annotations.NullMarked;
