package io.github.indexfit.internal.expression;

/** A node of an expression's tree. Named links are expanded, and parts without z are folded into constants. */
public sealed interface Node {

    /** The value when the variable is z. */
    double at(double z);

    /** A finite number. */
    record Constant(double value) implements Node {
        @Override
        public double at(double z) {
            return value;
        }
    }

    /** The index z. */
    record Variable() implements Node {
        @Override
        public double at(double z) {
            return z;
        }
    }

    /** A function of one argument. */
    record Unary(Elementary function, Node argument) implements Node {
        @Override
        public double at(double z) {
            return function.value(argument.at(z));
        }
    }

    /** An operator between two operands. */
    record Binary(Operator operator, Node left, Node right) implements Node {
        @Override
        public double at(double z) {
            return operator.value(left.at(z), right.at(z));
        }
    }

    /** A whole power of at least 2, taken by multiplication. Other powers are {@link Operator#POWER}. */
    record Power(Node base, int exponent) implements Node {
        @Override
        public double at(double z) {
            double x = base.at(z);
            double product = x;
            for (int k = 1; k < exponent; k++) {
                product *= x;
            }
            return product;
        }
    }
}
