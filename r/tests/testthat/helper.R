trial <- function(rows = 400) {
  set.seed(1)
  data <- data.frame(
    dose = stats::rnorm(rows),
    age = stats::runif(rows, 20, 80),
    site = factor(sample(c("south", "north", "east"), rows, TRUE), c("south", "west", "north", "east")),
    smoker = stats::runif(rows) < 0.3,
    years = stats::runif(rows, 1, 5)
  )
  eta <- 0.5 * data$dose + 0.4 * (data$site == "north") - 0.3 * data$smoker
  data$size <- eta + stats::rnorm(rows, sd = 0.3)
  data$cured <- factor(ifelse(stats::runif(rows) < stats::plogis(2 * eta), "cured", "ill"), c("ill", "cured"))
  data$visits <- stats::rpois(rows, data$years * exp(eta))
  data
}

# With these options a fit is the plain GLM, so that R's own glm gives the expected values.
plain <- function(...) {
  call <- match.call()
  call[[1]] <- quote(indexfit::indexfit)
  call$link <- "z"
  call$shrink <- "none"
  suppressWarnings(eval(call, parent.frame()), classes = "indexfit_warning")
}

expect_close <- function(actual, expected, tolerance = 1e-4) {
  testthat::expect_equal(actual, expected, tolerance = tolerance, ignore_attr = TRUE)
}

expect_like_glm <- function(fit, reference, newdata) {
  expect_close(sort(stats::coef(fit)), sort(stats::coef(reference)))
  testthat::expect_equal(stats::fitted(fit), stats::fitted(reference), tolerance = 1e-4)
  for (type in c("deviance", "pearson", "working", "response")) {
    expect_close(stats::residuals(fit, type), stats::residuals(reference, type))
  }
  for (type in c("link", "response")) {
    predicted <- suppressMessages(stats::predict(fit, newdata, type))
    testthat::expect_equal(predicted, stats::predict(reference, newdata, type), tolerance = 1e-4)
  }
}
