\name{predict.indexfit}
\alias{predict.indexfit}
\alias{fitted.indexfit}
\alias{residuals.indexfit}
\alias{augment.indexfit}
\title{Predictions and residuals of an index model}
\description{A row that cannot be scored, for a gap or a level that was not fitted, gets \code{NA} and a message.}
\usage{
\method{predict}{indexfit}(object, newdata = NULL,
  type = c("response", "link", "class", "index", "gradient", "frame"),
  interval = c("none", "confidence", "prediction"), level = 0.95, ...)
\method{fitted}{indexfit}(object, ...)
\method{residuals}{indexfit}(object, type = c("deviance", "pearson", "working", "response"), ...)
\method{augment}{indexfit}(x, data = x$model, newdata = NULL, interval = "none", conf.level = 0.95, ...)
}
\arguments{
  \item{object, x}{a fit.}
  \item{newdata}{a data frame; by default, the fitted rows.}
  \item{type}{for \code{predict}: the mean, the linear predictor, the likeliest class, each term's index, the mean's
    derivative by each numeric column, or all columns of the command \code{indexfit predict}. Unlike \code{glm}'s, the
    default is the mean. Residuals are defined as \code{glm}'s are.}
  \item{interval}{for the mean, or for a new response.}
  \item{level, conf.level}{the level of the interval.}
  \item{data}{the model frame, or the data of the fit.}
  \item{\dots}{for \code{predict} and \code{augment}, options of \code{indexfit predict}, such as
    \code{unseen = "average"}.}
}
\value{
A vector, or a matrix if there are several columns. An interval has the columns \code{fit}, \code{lwr} and \code{upr}.
\code{augment} gives the rows with \code{.fitted} on the response's scale, any \code{.lower} and \code{.upper}, and for
the fitted rows the deviance residuals \code{.resid}.

Several responses or classes have a column each, and their intervals are an array with a layer for each. The link of a
multinomial fit is each later class's log odds against the first. Its residuals set each class against the rest, except
the deviance residual, of which a row has one, with no sign.
}
