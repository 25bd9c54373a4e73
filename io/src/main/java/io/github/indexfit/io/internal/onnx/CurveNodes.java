package io.github.indexfit.io.internal.onnx;

import io.github.indexfit.internal.expression.Elementary;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.expression.Formula;
import io.github.indexfit.internal.expression.Node;

/**
 * Writes a link as nodes that act on a column of indices. It keeps to operators that ONNX Runtime has in double
 * precision. The switches have no default, so a new function of expressions does not compile until it is exported too.
 */
final class CurveNodes implements Formula<String> {
    private final Graph graph;

    CurveNodes(Graph graph) {
        this.graph = graph;
    }

    @Override
    public String affine(String x, double scale, double shift) {
        return graph.affine(x, scale, shift);
    }

    @Override
    public String times(String x, double factor) {
        return graph.apply("Mul", x, graph.scalar(factor));
    }

    @Override
    public String plus(String x, String y) {
        return graph.apply("Add", x, y);
    }

    @Override
    public String softmax(String x) {
        return graph.apply("Softmax", x);
    }

    @Override
    public String linear(String x, double[] matrix, double[] biases) {
        return plus(
                graph.apply("MatMul", x, graph.doubles(matrix, matrix.length / biases.length, biases.length)),
                graph.vector(biases));
    }

    /** min(x, limit) by Greater and Where, since the operator Min would turn a NaN into the limit. */
    @Override
    public String atMost(String x, double limit) {
        String bound = graph.scalar(limit);
        return graph.apply("Where", graph.apply("Greater", x, bound), bound, x);
    }

    @Override
    public String apply(Expression function, String x) {
        return expression(function.root(), x);
    }

    /** Counts the knots at or below x, looks up that piece's polynomial, and applies Horner's rule. */
    @Override
    public String piecewisePolynomial(String x, double[] knots, double[] origins, double[][] coefficients) {
        String passed = graph.apply("GreaterOrEqual", x, graph.vector(knots));
        String piece = graph.apply("ReduceSum", graph.applyWith("Cast", "to", Graph.INT64, passed), graph.wholes(1));
        String u = graph.apply("Sub", x, lookUp(origins, piece));
        String value = lookUp(coefficients[coefficients.length - 1], piece);
        for (int power = coefficients.length - 2; power >= 0; power--) {
            value = graph.apply("Add", graph.apply("Mul", value, u), lookUp(coefficients[power], piece));
        }
        return value;
    }

    private String lookUp(double[] byPiece, String piece) {
        return graph.apply("Gather", graph.vector(byPiece), piece);
    }

    /** 1 / (1 + e^(−x)), which keeps its relative accuracy in the lower tail. The operator Sigmoid does not. */
    private String logistic(String x) {
        String denominator = graph.apply("Add", graph.apply("Exp", graph.apply("Neg", x)), graph.scalar(1));
        return graph.apply("Div", graph.scalar(1), denominator);
    }

    private String expression(Node node, String z) {
        if (node instanceof Node.Constant constant) {
            return graph.scalar(constant.value());
        }
        if (node instanceof Node.Unary unary) {
            return apply(unary.function(), expression(unary.argument(), z));
        }
        if (node instanceof Node.Power power) {
            String base = expression(power.base(), z);
            String product = base;
            for (int k = 1; k < power.exponent(); k++) {
                product = graph.apply("Mul", product, base);
            }
            return product;
        }
        if (node instanceof Node.Binary binary) {
            String operator = switch (binary.operator()) {
                case ADD -> "Add";
                case SUBTRACT -> "Sub";
                case MULTIPLY -> "Mul";
                case DIVIDE -> "Div";
                case POWER -> "Pow";
                case MAX -> "Max";
                case MIN -> "Min";
            };
            return graph.apply(operator, expression(binary.left(), z), expression(binary.right(), z));
        }
        return z;
    }

    @Override
    public String apply(Elementary function, String x) {
        return switch (function) {
            case NEGATE -> graph.apply("Neg", x);
            case RELU -> graph.apply("Relu", x);
            case ABS -> graph.apply("Abs", x);
            case SIGN -> graph.apply("Sign", x);
            case EXP -> graph.apply("Exp", x);
            case LOG -> graph.apply("Log", x);
            case SQRT -> graph.apply("Sqrt", x);
            case SIN -> graph.apply("Sin", x);
            // Many releases of ONNX Runtime have Sin in double precision, but not Cos.
            case COS -> graph.apply("Sin", graph.apply("Add", x, graph.scalar(Math.PI / 2)));
            case TANH -> graph.apply("Tanh", x);
            case SIGMOID -> logistic(x);
            case SOFTPLUS -> softplus(x);
        };
    }

    /** max(x, 0) + log(1 + e^(−|x|)), which cannot overflow. */
    private String softplus(String x) {
        String tail = graph.apply("Exp", graph.apply("Neg", graph.apply("Abs", x)));
        return graph.apply(
                "Add", graph.apply("Relu", x), graph.apply("Log", graph.apply("Add", tail, graph.scalar(1))));
    }
}
