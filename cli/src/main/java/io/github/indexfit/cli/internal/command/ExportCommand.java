package io.github.indexfit.cli.internal.command;

import io.github.indexfit.cli.internal.shell.Arguments;
import io.github.indexfit.cli.internal.shell.Command;
import io.github.indexfit.cli.internal.shell.Outputs;
import io.github.indexfit.cli.internal.shell.Syntax;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.io.ModelFiles;
import io.github.indexfit.io.OnnxOption;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;

/** {@code indexfit export}. */
final class ExportCommand implements Command {

    @Override
    public void declare(Syntax syntax) {
        syntax.parameter("MODEL", DataFlags.MODEL_HELP)
                .output(
                        "FILE.onnx",
                        "Where to write the graph. By default it takes a matrix of doubles named features.")
                .flag("--columns", "Take one input for each column of the table instead, with strings for a category.")
                .flag("--float", "Take and give 32-bit floats.")
                .example("export model.json -o model.onnx")
                .example("export model.json --columns --float -o model.onnx");
    }

    @Override
    public void run(Arguments arguments, Terminal terminal) {
        Path output = arguments.requiredOutput();
        new Outputs(arguments.parameter(0)).claim(output);
        Set<OnnxOption> options = EnumSet.noneOf(OnnxOption.class);
        for (OnnxOption option : OnnxOption.values()) {
            if (arguments.has("--" + Names.word(option))) {
                options.add(option);
            }
        }
        ModelFiles.exportOnnx(Bridge.wrap(terminal.model(arguments.parameter(0))), output, options);
    }
}
