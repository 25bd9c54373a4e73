as_tidy <- function(table) {
  if (requireNamespace("tibble", quietly = TRUE)) tibble::as_tibble(table) else table
}

tidy.indexfit <- function(
  x,
  conf.int = FALSE, # nolint: object_name_linter. The name is that of broom.
  conf.level = 0.95, # nolint: object_name_linter. The name is that of broom.
  exponentiate = FALSE,
  type = NULL,
  ...
) {
  table <- estimates(x, type, conf.level)
  colnames(table) <- c("estimate", "std.error", "statistic", "p.value", "conf.low", "conf.high")
  if (exponentiate) {
    if (estimate_type(x, type) == "effects") {
      fail("Effects are changes in the prediction, so their exponentials are no ratios. Use type = \"coefficients\".")
    }
    scaled <- c("estimate", "conf.low", "conf.high")
    table[, scaled] <- exp(table[, scaled])
  }
  response <- attr(table, "response")
  labels <- if (length(response) == 0) {
    list(term = rownames(table))
  } else {
    list(response = response, term = substring(rownames(table), nchar(response) + 2))
  }
  as_tidy(data.frame(labels, table[, if (conf.int) 1:6 else 1:4, drop = FALSE], row.names = NULL))
}

glance.indexfit <- function(x, ...) {
  figures <- list(
    r.squared = x$summary$r2,
    rmse = x$summary$fitted$rmse,
    held.out.r.squared = x$summary$heldOut$r2,
    df = x$summary$effectiveParameters,
    logLik = as.double(logLik(x)),
    AIC = stats::AIC(x),
    BIC = stats::BIC(x),
    deviance = if (!is.null(x$model)) deviance(x),
    nobs = nobs(x)
  )
  as_tidy(list2DF(lapply(figures, `%||%`, NA_real_)))
}

augment.indexfit <- function(
  x,
  data = x$model,
  newdata = NULL,
  interval = "none",
  conf.level = 0.95, # nolint: object_name_linter. The name is that of broom.
  ...
) {
  means <- predict(x, newdata, interval = interval, level = conf.level, ...)
  added <- dotted(means, if (interval == "none") ".fitted" else c(".fitted", ".lower", ".upper"))
  if (is.null(newdata)) {
    added <- cbind(added, dotted(residuals(x), ".resid"))
    added <- aligned(added, nrow(data), x$na.action)
  }
  table <- as.data.frame(newdata %||% data)
  attr(table, "terms") <- NULL
  table[names(added)] <- added
  as_tidy(table)
}

# A column for each kind of figure. If there are several outputs, each has its own, which end in its name.
dotted <- function(values, kinds) {
  columns <- as.data.frame(matrix(values, NROW(values), prod(dim(values)[-1])))
  if (ncol(columns) > length(kinds)) {
    kinds <- outer(kinds, dimnames(values)[[length(dim(values))]], paste, sep = ".")
  }
  stats::setNames(columns, kinds)
}

# The rows of the model frame, or those of the original data with NA for each that na.action left out.
aligned <- function(added, rows, omitted) {
  if (inherits(omitted, "exclude")) {
    added <- added[-omitted, , drop = FALSE]
  }
  if (rows == nrow(added)) {
    return(added)
  }
  if (rows != nrow(added) + length(omitted)) {
    fail("data has ", rows, " rows, but the fit has ", nrow(added), ". Give other rows as newdata.")
  }
  added[match(seq_len(rows), seq_len(rows)[-omitted]), , drop = FALSE]
}
