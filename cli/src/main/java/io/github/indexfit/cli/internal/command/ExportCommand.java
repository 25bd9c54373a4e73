package io.github.indexfit.cli.internal.command;

import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Outputs;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.io.ModelFiles;
import java.nio.file.Path;

/** {@code indexfit export}. */
final class ExportCommand implements Command {

    @Override
    public void declare(Syntax syntax) {
        syntax.parameter("MODEL", DataFlags.MODEL_HELP)
                .output("FILE.onnx", "Where to write the graph, which takes a matrix of doubles named features.")
                .example("export model.json -o model.onnx");
    }

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        Path output = arguments.requiredOutput();
        new Outputs(arguments.parameter(0)).claim(output);
        ModelFiles.exportOnnx(ModelFiles.read(Arguments.toPath(arguments.parameter(0))), output);
    }
}
