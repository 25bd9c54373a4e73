package io.github.indexfit.internal.likelihood;

import org.jspecify.annotations.Nullable;

/**
 * What summaries and reports call the parts of a family. In a pattern, %s stands for the response's name.
 *
 * @param predictorSymbol a pattern for η in an equation, such as "logit %s"
 * @param predictorPhrase a pattern for η in a sentence, such as "the log odds of %s"
 * @param meanNoun what a prediction is, such as "probability"; null if it is simply the response
 * @param ratioName what exp(coefficient) is, such as "odds ratio"; null if η is the mean itself
 * @param devianceTitle the name of the mean deviance
 * @param score the figure by which models of this family are compared
 * @param hits the share of rows that tables give in place of R² and the errors; null if those apply
 */
public record FamilyDescription(
        String predictorSymbol,
        String predictorPhrase,
        @Nullable String meanNoun,
        @Nullable String ratioName,
        String devianceTitle,
        Score score,
        @Nullable Score hits) {

    /** For a family that predicts a mean. */
    public FamilyDescription(
            String predictorSymbol,
            String predictorPhrase,
            @Nullable String meanNoun,
            @Nullable String ratioName,
            String devianceTitle,
            Score score) {
        this(predictorSymbol, predictorPhrase, meanNoun, ratioName, devianceTitle, score, null);
    }

    /**
     * A multiple of the mean deviance.
     *
     * @param title its name in the report
     * @param heading its name in a text table; null if R² and the RMSE, which every table has, say the same
     * @param jsonKey its own key among the scores in JSON; null if it has none
     */
    public record Score(
            String title,
            @Nullable String heading,
            @Nullable String jsonKey,
            double perDeviance) {
        /** Minus the log likelihood of a row. */
        static final Score LOG_LOSS = new Score("Log loss", "log loss", "logLoss", 0.5);

        static final Score DEVIANCE = new Score("Mean deviance", "deviance", null, 1);

        public double of(double meanDeviance) {
            return perDeviance * meanDeviance;
        }
    }

    public String symbolFor(String response) {
        return predictorSymbol.replace("%s", response);
    }

    public String phraseFor(String response) {
        return predictorPhrase.replace("%s", response);
    }
}
