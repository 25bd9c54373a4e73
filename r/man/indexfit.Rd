\name{indexfit}
\alias{indexfit}
\title{Fit an index model}
\description{
Fits \eqn{E[y] = h(b + \sum_j g_j(w_j \cdot x))}{E[y] = h(b + sum g_j(w_j . x))}, and learns both the directions
\eqn{w} and the links \eqn{g}. The family gives \eqn{h}.
}
\usage{
indexfit(formula, data, family = stats::gaussian(), weights, offset, subset,
  na.action, counts, group, ...)
}
\arguments{
  \item{formula}{as for \code{\link[stats]{glm}}. \code{s(x)} gives \code{x} an additive curve of its own, outside the
    indices. A factor's first level is its reference. A binomial response is logical, 0 or 1, a factor of two levels,
    \code{cbind(successes, failures)}, or proportions with their trials as \code{weights}. Three or more classes are a
    factor, with \code{family = "multinomial"}. Several gaussian responses are \code{cbind(y1, y2)}.}
  \item{data}{a data frame.}
  \item{family}{\code{gaussian}, \code{binomial}, \code{poisson}, their quasi forms or \code{Gamma("log")}; or the name
    of any family of the command line.}
  \item{weights}{row weights, of which only the ratios matter.}
  \item{offset}{a known term of the linear predictor. It adds to any \code{offset()} in the formula.}
  \item{subset, na.action}{as for \code{\link[stats]{glm}}. If the option \code{missing} or \code{lags} is given,
    rows with gaps are left to it.}
  \item{counts}{how many equal rows each row stands for.}
  \item{group}{rows that depend on each other. Folds keep a group together, and standard errors are clustered.}
  \item{\dots}{any option of the command \code{indexfit fit}, such as \code{model = "multi"}, \code{link = "monotone"},
    \code{sparse = TRUE}, \code{linear = c("age", "sex")}, \code{missing = "impute"} or \code{seed = 1}. Write an
    underscore for a dash, and a named vector for \code{COL=VALUE}. A grid is \code{shape = c(5, 5, 8)}, and
    \code{lags = c(8, spikes = 4)} gives 4 lags to one column and 8 to all other numeric features.}
}
\details{
The first call starts a Java process, which later calls share. It needs Java 17 or later, in \env{JAVA_HOME} or on the
\env{PATH}, and takes further flags from \env{JAVA_OPTS}.

Bad input raises an error of class \code{indexfit_invalid_input}. A reason to doubt a fit is a warning of class
\code{indexfit_warning}. Notes on rows that were dropped or extrapolated are messages.
}
\value{An object of class \code{indexfit}, which \code{\link{saveRDS}} keeps whole.}
\seealso{\code{\link{predict.indexfit}}, \code{\link{summary.indexfit}}, \code{\link{write_indexfit}}}
\examples{
fit <- indexfit(log(Ozone) ~ Temp + Wind + Solar.R, airquality)
summary(fit)
predict(fit, airquality[1:3, ], interval = "prediction", level = 0.9)
}
