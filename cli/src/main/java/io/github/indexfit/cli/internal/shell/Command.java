package io.github.indexfit.cli.internal.shell;

/** One command. It fails by throwing, with {@code InvalidInputException} for the user's mistakes. */
public interface Command {

    /** Declares the parameters, options and examples. */
    void declare(Syntax syntax);

    void run(Arguments arguments, Terminal terminal);
}
