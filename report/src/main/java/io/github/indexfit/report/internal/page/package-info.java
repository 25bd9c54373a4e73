/** Markup that is escaped by construction, and the page around it. */
@NullMarked
package io.github.indexfit.report.internal.page;

import org.jspecify.annotations.NullMarked;
