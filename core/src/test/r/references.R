# Writes the seeded table and the values of glm, sandwich and mgcv that the tests in the reference package expect.
# Run from the project's root: Rscript core/src/test/r/references.R
suppressPackageStartupMessages({
  library(mgcv)
  library(sandwich)
})
folder <- "core/src/test/resources/reference"
dir.create(folder, recursive = TRUE, showWarnings = FALSE)

# Correlated features on unequal scales. The features and the noise each have a part that a group shares.
set.seed(1)
n <- 800
group <- rep(1:100, each = 8)
shared <- function() rnorm(100)[group]
x1 <- round(0.7 * shared() + 0.7 * rnorm(n), 2)
x2 <- round(2 + x1 + 2 * rnorm(n), 2)
x3 <- round(0.5 * shared() + rexp(n), 2)
x4 <- rbinom(n, 1, 0.4)
u <- round(runif(n, -2, 2), 2)
weight <- round(runif(n, 0.3, 3), 1)
offset <- round(runif(n, -0.7, 0.7), 2)
rows <- data.frame(x1, x2, x3, x4, u, weight, offset, group)

straight <- offset + 0.8 * x1 - 0.3 * x2 + 0.4 * x3 - 0.6 * x4 + 0.5 * shared()
rows$gaussian <- round(1 + straight + (0.2 + 0.5 * abs(x1)) * rnorm(n), 2)
rows$binomial <- rbinom(n, 1, plogis(2 * straight - offset))
rows$poisson <- rpois(n, exp(1 + straight))
curved <- sin(2 * u) + 0.3 * u + 0.4 * x1 - 0.6 * x4
rows$gaussian_curved <- round(curved + 0.4 * rnorm(n), 2)
rows$binomial_curved <- rbinom(n, 1, plogis(1.5 * curved))
rows$poisson_curved <- rpois(n, exp(1 + curved))
write.csv(rows, file.path(folder, "rows.csv"), row.names = FALSE, quote = FALSE)

lines <- sprintf(
  "# Written by references.R with R %s, mgcv %s and sandwich %s.",
  getRversion(), packageVersion("mgcv"), packageVersion("sandwich")
)
record <- function(name, key, values) {
  lines <<- c(lines, sprintf("%s.%s = %s", name, key, paste(sprintf("%.9g", values), collapse = " ")))
}

# Standard errors of the slopes, and by the delta method of the slopes scaled to length 1.
record_errors <- function(name, key, fit, covariance) {
  slopes <- coef(fit)[-1]
  size <- sqrt(sum(slopes^2))
  jacobian <- (diag(length(slopes)) - tcrossprod(slopes / size)) / size
  record(name, paste0("slopeErrors.", key), sqrt(diag(covariance)[-1]))
  record(name, paste0("directionErrors.", key), sqrt(diag(jacobian %*% covariance[-1, -1] %*% t(jacobian))))
}

# vcovCL corrects for leverage by group or not at all. This fit gives it each row's score over 1 - leverage, as in HC3.
leverage_adjusted <- function(fit) {
  structure(list(scores = estfun(fit) / (1 - hatvalues(fit)), bread = bread(fit)), class = "adjusted")
}
registerS3method("estfun", "adjusted", function(x, ...) x$scores, asNamespace("sandwich"))
registerS3method("bread", "adjusted", function(x, ...) x$bread, asNamespace("sandwich"))

# The quasi-families have the same estimates and sandwiches, and accept weights that are not whole.
glm_families <- list(gaussian = gaussian(), binomial = quasibinomial(), poisson = quasipoisson())
for (family in names(glm_families)) {
  for (weighted in c(FALSE, TRUE)) {
    name <- paste("glm", family, if (weighted) "weighted" else "plain", sep = ".")
    prior <- if (weighted) weight else rep(1, n)
    known <- if (weighted) offset else rep(0, n)
    fit <- glm(
      rows[[family]] ~ x1 + x2 + x3 + x4, glm_families[[family]],
      weights = prior, offset = known, control = glm.control(epsilon = 1e-13)
    )
    first <- predict(fit, type = "response", se.fit = TRUE)
    record(name, "coefficients", coef(fit))
    record(name, "coefficientErrors", sqrt(diag(vcovHC(fit, type = "HC0"))))
    record(name, "means", first$fit[1:20])
    record(name, "meanErrors", first$se.fit[1:20])
    record(name, "meanDeviance", deviance(fit) / sum(prior))
    record(name, "totals", colSums(prior * fitted(fit) * model.matrix(fit)))
    record(name, "totalErrors", sqrt(colSums((prior * (fit$y - fitted(fit)) * model.matrix(fit))^2)))
    record_errors(name, "HC3", fit, vcovHC(fit, type = "HC3"))
    record_errors(name, "clustered", fit, vcovCL(leverage_adjusted(fit), cluster = group, type = "HC0", cadjust = TRUE))
  }
}

# Effects by the delta method: a mean slope, or the mean change when every row moves. The category is cut from u.
rows$band <- cut(u, c(-3, -1.7, -0.5, 1, 3), labels = c("a", "b", "c", "d"))
mean_effects <- function(fit, beta) {
  eta <- function(moved) drop(model.matrix(~ x1 + x2 + x3 + x4 + band, moved) %*% beta) + fit$offset
  average <- function(values) weighted.mean(values, fit$prior.weights)
  at <- function(column, value) {
    moved <- rows
    moved[[column]][] <- value
    average(fit$family$linkinv(eta(moved)))
  }
  slopes <- beta[2:4] * average(fit$family$mu.eta(eta(rows)))
  c(slopes, at("x4", 1) - at("x4", 0), sapply(c("b", "c", "d"), function(level) at("band", level) - at("band", "a")))
}
for (family in names(glm_families)) {
  for (weighted in c(FALSE, TRUE)) {
    name <- paste("glm", family, if (weighted) "weighted" else "plain", "band", sep = ".")
    prior <- if (weighted) weight / mean(weight) else rep(1, n)
    known <- if (weighted) offset else rep(0, n)
    rows$y <- rows[[family]]
    fit <- glm(
      y ~ x1 + x2 + x3 + x4 + band, if (weighted) glm_families[[family]] else family, rows,
      weights = prior, offset = known, control = glm.control(epsilon = 1e-13)
    )
    beta <- coef(fit)
    jacobian <- sapply(seq_along(beta), function(k) {
      step <- 1e-5 * (seq_along(beta) == k)
      (mean_effects(fit, beta + step) - mean_effects(fit, beta - step)) / 2e-5
    })
    record(name, "coefficients", beta)
    record(name, "effects", mean_effects(fit, beta))
    record(name, "dispersion", sum(residuals(fit, "pearson")^2) / df.residual(fit))
    if (!is.na(AIC(fit))) record(name, "aic", AIC(fit))
    clustered <- vcovCL(leverage_adjusted(fit), cluster = group, type = "HC0", cadjust = TRUE)
    covariances <- list(HC3 = vcovHC(fit, type = "HC3"), clustered = clustered)
    for (key in names(covariances)) {
      covariance <- covariances[[key]]
      first <- model.matrix(fit)[1:20, ]
      record(name, paste0("coefficientCovariance.", key), covariance)
      record(name, paste0("effectCovariance.", key), jacobian %*% covariance %*% t(jacobian))
      record(name, paste0("predictorErrors.", key), sqrt(diag(first %*% covariance %*% t(first))))
    }
    record(name, "bandPValue", pchisq(beta[6:8] %*% solve(covariances$HC3[6:8, 6:8], beta[6:8]), 3, lower.tail = FALSE))
  }
}

# A smooth of u, alone and beside a linear part, on a grid of u with the other features at 0.
grid <- data.frame(u = seq(-1.9, 1.9, by = 0.1), x1 = 0, x4 = 0)
record("gam", "grid", grid$u)
for (family in names(glm_families)) {
  rows$y <- rows[[paste0(family, "_curved")]]
  formulas <- list(alone = y ~ s(u, k = 12), partial = y ~ s(u, k = 12) + x1 + x4)
  for (kind in names(formulas)) {
    name <- paste("gam", family, kind, sep = ".")
    fit <- gam(formulas[[kind]], family = family, data = rows, method = "REML")
    curve <- predict(fit, grid, se.fit = TRUE)
    record(name, "curve", curve$fit)
    record(name, "curveErrors", curve$se.fit)
    record(name, "meanDeviance", deviance(fit) / n)
    record(name, "dispersion", deviance(fit) / df.residual(fit))
    if (kind == "partial") {
      record(name, "slopes", coef(fit)[c("x1", "x4")])
      record(name, "slopeErrors", sqrt(diag(vcov(fit))[c("x1", "x4")]))
    }
  }
}
writeLines(lines, file.path(folder, "expected.properties"))
