anova.indexfit <- function(object, ..., test = NULL) {
  fits <- list(object, ...)
  if (!all(vapply(fits, inherits, NA, "indexfit"))) {
    fail("anova() compares fits of indexfit() alone. For a GLM, fit with link = \"z\" and shrink = \"none\".")
  }
  if (length(fits) > 1) {
    return(compare_fits(fits, test))
  }
  if (!is.null(test)) {
    fail("One fit has Wald's test of each column. Leave out test, or give two fits.")
  }
  columns <- object$summary$columns
  anova_table(
    data.frame(
      Importance = as.double(columns$importance),
      `Pr(>F)` = as.double(columns$pValue),
      row.names = columns$column,
      check.names = FALSE
    ),
    "Wald tests that a column plays no part, given all the others\n"
  )
}

anova_table <- function(table, heading) structure(table, heading = heading, class = c("anova", "data.frame"))

compare_fits <- function(fits, test) {
  rows <- lapply(fits, function(fit) {
    table <- fitted_table(fit)
    list(fit$summary$family, nobs(fit), unname(table[unlist(fit$roles[c("target", "trials", "weights")])]))
  })
  if (length(unique(rows)) > 1) {
    fail("These fits differ in their family, response, weights or rows, so their deviances cannot be compared.")
  }
  figure <- function(get) vapply(fits, function(fit) get(fit) %||% NA_real_, 0)
  freedom <- figure(function(fit) round(nobs(fit) - fit$summary$effectiveParameters, 4)[1])
  deviances <- figure(deviance)
  table <- data.frame(
    `Resid. Df` = freedom,
    `Resid. Dev` = deviances,
    Df = c(NA, -diff(freedom)),
    Deviance = c(NA, -diff(deviances)),
    AIC = figure(stats::AIC),
    check.names = FALSE
  )
  if (!is.null(test)) {
    table <- tested(table, fits, match.arg(test, c("Chisq", "LRT", "F")))
  }
  calls <- vapply(fits, function(fit) deparse1(fit$call), "")
  anova_table(table, c("Analysis of deviance\n", paste0("Model ", seq_along(fits), ": ", calls, collapse = "\n")))
}

# A search, shrinkage or dependent rows leave a fall in deviance without a known distribution.
is_plain_glm <- function(fit) {
  options <- fit$summary$options
  others <- setdiff(names(options), c("link", "shrink", "family", "linear", "reference", "seed", "missing", "power"))
  identical(c(options[["link"]], options[["shrink"]]), c("z", "none")) && length(c(others, fit$roles$group)) == 0
}

tested <- function(table, fits, test) {
  if (!all(vapply(fits, is_plain_glm, NA))) {
    fail("A test of deviances holds only for plain GLMs of independent rows. Compare AIC, or use anova(fit).")
  }
  largest <- fits[[which.min(table$`Resid. Df`)]]
  if (length(largest$roles$target) > 1) {
    fail("Several responses have no test of their summed deviance. Test columns with anova(fit), or fit each alone.")
  }
  fixed <- largest$summary$family %in% c("binomial", "multinomial", "poisson") && !largest$quasi
  if (largest$summary$family %in% c("negbin", "quantile") || (fixed && !is.null(largest$roles$weights))) {
    fail("The scale of these deviances is not known, given their family and weights. Test columns with anova(fit).")
  }
  freedom <- min(table$`Resid. Df`)
  scale <- if (fixed) 1 else sum(residuals(largest, "pearson")^2, na.rm = TRUE) / freedom
  stats::stat.anova(table, test, scale, if (fixed) Inf else freedom, nobs(largest))
}
