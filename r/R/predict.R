predict.indexfit <- function(
  object,
  newdata = NULL,
  type = c("response", "link", "class", "index", "gradient", "frame"),
  interval = c("none", "confidence", "prediction"),
  level = 0.95,
  ...
) {
  type <- match.arg(type)
  interval <- match.arg(interval)
  options <- c(predict_options(type, interval, level), list(...), if (is.null(newdata)) list(quiet = TRUE))
  if (!is.null(newdata) && !is.list(newdata)) {
    newdata <- as.data.frame(newdata)
  }
  table <- if (is.null(newdata)) fitted_table(object) else new_table(object, newdata)
  columns <- run(c("predict", "model", "data"), options, table, object$file)$columns
  rows <- row.names(newdata %||% object$model) %||% seq_len(nrow(columns))
  if (is.null(newdata)) {
    places <- stats::napredict(object$na.action, stats::setNames(seq_along(rows), rows))
    columns <- columns[places, , drop = FALSE]
    rows <- names(places)
  }
  row.names(columns) <- rows
  switch(
    type,
    response = mean_columns(columns, interval),
    link = link_scale(object, mean_columns(columns, interval)),
    class = likeliest(object, columns),
    index = prefixed(columns, "index", keep = TRUE),
    gradient = prefixed(columns, "d_"),
    frame = columns
  )
}

predict_options <- function(type, interval, level) {
  if (interval != "none" && type %in% c("class", "index", "gradient")) {
    fail("type = \"", type, "\" has no interval. Leave one of them out.")
  }
  if (interval == "prediction" && type == "link") {
    fail("A prediction interval is for a new response. Use type = \"response\".")
  }
  c(
    switch(interval, confidence = list(confidence = level), prediction = list(interval = level)),
    switch(type, index = list(indices = TRUE), gradient = list(gradients = TRUE))
  )
}

prefixed <- function(columns, prefix, keep = FALSE) {
  values <- as.matrix(columns[startsWith(names(columns), prefix)], rownames.force = TRUE)
  if (!keep) {
    colnames(values) <- substring(colnames(values), nchar(prefix) + 1)
  }
  values
}

mean_columns <- function(columns, interval) {
  if (interval == "none") {
    return(stats::setNames(columns[["prediction"]], row.names(columns)))
  }
  ends <- if (interval == "prediction") c("lower", "upper") else c("meanLower", "meanUpper")
  as.matrix(stats::setNames(columns[c("prediction", ends)], c("fit", "lwr", "upr")), rownames.force = TRUE)
}

link_scale <- function(fit, means) {
  link <- switch(fit$summary$family, gaussian = , quantile = "identity", binomial = "logit", "log")
  stats::make.link(link)$linkfun(means)
}

likeliest <- function(fit, columns) {
  if (fit$summary$family != "binomial") {
    fail("Only a binomial or multinomial fit has classes. Use type = \"response\".")
  }
  levels <- unlist(jsonlite::parse_json(fit$file$text)$target$levels) %||% c("0", "1")
  stats::setNames(factor(levels[1 + (columns[["prediction"]] > 0.5)], levels), row.names(columns))
}

fitted.indexfit <- function(object, ...) predict(object)

residuals.indexfit <- function(object, type = c("deviance", "pearson", "working", "response"), ...) {
  type <- match.arg(type)
  columns <- run(c("residuals", "model", "data"), list(quiet = TRUE), fitted_table(object), object$file)$columns
  values <- columns[[type]][match(seq_len(nrow(object$model)), columns$row)]
  stats::naresid(object$na.action, stats::setNames(values, row.names(object$model)))
}
