# A straight model is described by its coefficients, as a GLM is. Any other has mean effects.
estimate_type <- function(fit, type) {
  if (is.null(type)) {
    if ("(intercept)" %in% fit$summary$coefficients$column) "coefficients" else "effects"
  } else {
    match.arg(type, c("effects", "coefficients"))
  }
}

r_names <- function(names) sub("(^|:)\\(intercept\\)$", "\\1(Intercept)", names)

estimates <- function(fit, type = NULL, level = 0.95) {
  type <- estimate_type(fit, type)
  options <- list(coefficients = type == "coefficients", level = level)
  table <- run(c("contrasts", "model"), options, file = fit$file)$columns
  if (type == "coefficients" && nrow(table) == 0) {
    fail("Only straight terms have coefficients. Fit with link = \"z\" or linear =, or use type = \"effects\".")
  }
  figures <- table[-(1:2)]
  structure(
    matrix(as.double(unlist(figures)), ncol = ncol(figures), dimnames = list(r_names(table$name), names(figures))),
    response = if (!anyNA(table$response)) as.character(table$response)
  )
}

coef.indexfit <- function(object, type = NULL, ...) {
  if (identical(type, "weights")) {
    weights <- as.double(unlist(object$summary$terms$weights))
    weights <- matrix(weights, length(object$summary$features), dimnames = list(object$summary$features, NULL))
    colnames(weights) <- sprintf("index%d", seq_len(ncol(weights)))
    return(weights)
  }
  table <- estimates(object, type)
  stats::setNames(table[, "estimate"], rownames(table))
}

vcov.indexfit <- function(object, type = NULL, ...) {
  table <- run(c("show", "model"), list(covariance = estimate_type(object, type)), file = object$file)$columns
  names <- r_names(table[[1]])
  matrix(unlist(table[-1]), length(names), dimnames = list(names, names))
}

confint.indexfit <- function(object, parm, level = 0.95, type = NULL, ...) {
  ends <- estimates(object, type, level)[, c("lower", "upper"), drop = FALSE]
  colnames(ends) <- paste(format(50 + c(-50, 50) * level, digits = 4, trim = TRUE), "%")
  if (missing(parm)) ends else ends[parm, , drop = FALSE]
}

nobs.indexfit <- function(object, ...) object$summary$rows

deviance.indexfit <- function(object, ...) sum(residuals(object)^2, na.rm = TRUE)

# The degrees of freedom are those with which AIC() gives the engine's figure.
logLik.indexfit <- function(object, ...) {
  value <- object$summary$logLikelihood %||% NA_real_
  structure(
    if (isTRUE(object$quasi)) NA_real_ else value,
    df = (object$summary$aic %||% NA_real_) / 2 + value,
    nobs = nobs(object),
    class = "logLik"
  )
}
