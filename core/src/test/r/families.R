# Writes families.csv, and families.properties with R's plain fits to it.
# Run from the project's root: Rscript core/src/test/r/families.R
setwd("core/src/test/resources/reference")
library(MASS)
library(nnet)
library(quantreg)
library(sandwich)
library(statmod)

set.seed(1)
n <- 400
d <- data.frame(a = round(rnorm(n), 3), b = round(runif(n, 0, 10), 2), exposure = round(runif(n, -1, 1), 2))
mu <- exp(0.5 + 0.4 * d$a - 0.08 * d$b + d$exposure)
d$gamma <- signif(rgamma(n, 2, 2 / (1000 * mu)), 5)
d$tweedie <- signif(rgamma(n, rpois(n, 0.7 * mu^0.5), 1 / mu^0.5), 5)
d$negbin <- rnegbin(n, 4 * mu, 1.5)
d$trials <- sample(1:60, n, TRUE)
d$successes <- rbinom(n, d$trials, plogis(0.6 * d$a - 0.1 * d$b))
d$quantile <- round(20 + 3 * d$a + d$b + (1 + d$b / 4) * rexp(n), 3)
d$class <- apply(exp(cbind(0, d$a, 1 - 0.2 * d$b - 0.5 * d$a)), 1, function(odds) sample(0:2, 1, prob = odds))
write.csv(d, "families.csv", row.names = FALSE, quote = FALSE)

entry <- function(name, values) paste0(name, "=", paste(signif(values, 10), collapse = " "))
entries <- function(name, fit, dispersion) {
  c(
    entry(paste0(name, ".coefficients"), coef(fit)),
    entry(paste0(name, ".errors"), sqrt(diag(vcovHC(fit, "HC3")))),
    entry(paste0(name, ".dispersion"), dispersion),
    entry(paste0(name, ".aic"), if (is.na(AIC(fit))) NaN else AIC(fit))
  )
}
pearson <- function(fit) sum(residuals(fit, "pearson")^2) / fit$df.residual
exact <- glm.control(epsilon = 1e-13, maxit = 100)
gamma <- glm(gamma ~ a + b + offset(exposure), Gamma("log"), d, control = exact)
claims <- glm(tweedie ~ a + b + offset(exposure), tweedie(1.3, 0), d, control = exact)
counts <- glm.nb(negbin ~ a + b + offset(exposure), d)
trials <- glm(cbind(successes, trials - successes) ~ a + b, binomial, d, control = exact)
upper <- rq(quantile ~ a + b, 0.8, d)
classes <- multinom(class ~ a + b, d, reltol = 1e-14, trace = FALSE)
several <- lapply(c("quantile", "gamma"), function(y) lm(d[[y]] ~ a + b, d))
writeLines(c(
  entries("gamma", gamma, pearson(gamma)),
  entries("tweedie", claims, pearson(claims)),
  entries("negbin", counts, 1 / counts$theta),
  entries("trials", trials, pearson(trials)),
  entry("quantile.coefficients", coef(upper)),
  entry("quantile.errors", summary(upper, se = "nid")$coefficients[, 2]),
  entry("quantile.loss", upper$rho / n),
  entry("multinomial.coefficients", t(coef(classes))),
  entry("multinomial.errors", t(summary(classes)$standard.errors)),
  entry("multinomial.aic", AIC(classes)),
  entry("multinomial.confusion", t(table(d$class, predict(classes)))),
  entry("several.coefficients", sapply(several, coef)),
  entry("several.errors", sapply(several, function(fit) sqrt(diag(vcovHC(fit, "HC3"))))),
  entry("several.r2", sapply(several, function(fit) summary(fit)$r.squared))
), "families.properties")
