package io.github.indexfit.internal.expression;

import io.github.indexfit.InvalidInputException;
import java.util.Locale;

/**
 * Recursive descent over this grammar, in which −2^2 is −4 and 2^3^2 is 2^9.
 *
 * <pre>
 * sum     = product {("+" | "-") product}
 * product = signed {("*" | "/") signed}
 * signed  = ("+" | "-") signed | atom [("^" | "**") signed]
 * atom    = number | "z" | "pi" | "e" | "(" sum ")" | name "(" sum ["," sum] ")"
 * </pre>
 */
final class Parser {
    private static final int DEEPEST = 40;
    private static final int MOST_NODES = 1_000;
    private static final int HIGHEST_WHOLE_POWER = 32;

    /** A tree with its number of nodes, which nested abbreviations multiply. */
    private record Tree(Node node, int size) {}

    private final String text;
    private final Tree variable;
    private int at;
    private int depth;

    private Parser(String text, Tree variable) {
        this.text = text;
        this.variable = variable;
    }

    static Node parse(String text) {
        Parser parser = new Parser(text, new Tree(new Node.Variable(), 1));
        Tree tree = parser.sum();
        if (parser.peek() == ')') {
            throw parser.error(parser.at, "this ) closes nothing. Remove it, or add a ( before it.");
        }
        if (parser.at < text.length()) {
            throw parser.operatorExpected();
        }
        return tree.node();
    }

    private Tree sum() {
        Tree tree = product();
        while (peek() == '+' || peek() == '-') {
            Operator operator = peek() == '+' ? Operator.ADD : Operator.SUBTRACT;
            int place = at++;
            tree = binary(operator, tree, product(), place);
        }
        return tree;
    }

    private Tree product() {
        Tree tree = signed();
        while (peek() == '*' || peek() == '/') {
            Operator operator = peek() == '*' ? Operator.MULTIPLY : Operator.DIVIDE;
            int place = at++;
            tree = binary(operator, tree, signed(), place);
        }
        return tree;
    }

    private Tree signed() {
        char first = peek();
        int place = at;
        if (++depth > DEEPEST) {
            throw error(place, "it is nested more than " + DEEPEST + " deep. Simplify it.");
        }
        Tree tree;
        if (first == '+' || first == '-') {
            at++;
            tree = first == '+' ? signed() : unary(Elementary.NEGATE, signed(), place);
        } else {
            tree = atom();
            if (peek() == '^' || text.startsWith("**", at)) {
                place = at;
                at += peek() == '^' ? 1 : 2;
                tree = binary(Operator.POWER, tree, signed(), place);
            }
        }
        depth--;
        return tree;
    }

    private Tree atom() {
        char first = peek();
        if (first == '(') {
            int open = at++;
            Tree inner = sum();
            close(open);
            return inner;
        }
        if (isDigit(first) || first == '.') {
            return number();
        }
        if (isLetter(first)) {
            return name();
        }
        throw error(at, "expected a number, z, a function or ( but found " + found() + ".");
    }

    private Tree number() {
        int start = at;
        while (isDigit(charAt(at)) || charAt(at) == '.') {
            at++;
        }
        int afterSign = charAt(at + 1) == '+' || charAt(at + 1) == '-' ? at + 2 : at + 1;
        if ((charAt(at) == 'e' || charAt(at) == 'E') && isDigit(charAt(afterSign))) {
            at = afterSign;
            while (isDigit(charAt(at))) {
                at++;
            }
        }
        String digits = text.substring(start, at);
        double value;
        try {
            value = Double.parseDouble(digits);
        } catch (NumberFormatException e) {
            throw error(start, "\"" + digits + "\" is not a number. Write one such as 2, 0.5 or 1e-3.");
        }
        return constant(value, start);
    }

    private Tree name() {
        int start = at;
        while (isLetter(charAt(at)) || isDigit(charAt(at))) {
            at++;
        }
        String name = text.substring(start, at).toLowerCase(Locale.ROOT);
        return switch (name) {
            case "z" -> variable;
            case "pi" -> constant(Math.PI, start);
            case "e" -> constant(Math.E, start);
            case "max", "min" -> extreme(name, start);
            default -> call(name, start);
        };
    }

    private Tree call(String name, int start) {
        Elementary function = Vocabulary.elementary(name);
        if (function != null) {
            return unary(function, argument(name), start);
        }
        String definition = Vocabulary.definition(name);
        if (definition == null) {
            throw error(start, "there is no name \"" + name + "\". " + Vocabulary.remedy(name));
        }
        Tree argument = argument(name);
        try {
            return new Parser(definition, argument).sum();
        } catch (InvalidInputException e) {
            throw error(start, "this call of " + name + " is too large to evaluate. Simplify its argument.");
        }
    }

    private Tree argument(String name) {
        int open = open(name + "(z)");
        Tree argument = sum();
        close(open);
        return argument;
    }

    private Tree extreme(String name, int start) {
        int open = open(name + "(z, 0)");
        Tree left = sum();
        if (peek() != ',') {
            throw error(at, name + " takes two arguments, as in " + name + "(z, 0).");
        }
        at++;
        Tree right = sum();
        close(open);
        Node zero = new Node.Constant(0);
        if (name.equals("max") && (right.node().equals(zero) || left.node().equals(zero))) {
            return unary(Elementary.RELU, right.node().equals(zero) ? left : right, start);
        }
        return binary(name.equals("max") ? Operator.MAX : Operator.MIN, left, right, start);
    }

    private int open(String example) {
        if (peek() != '(') {
            throw error(at, "expected ( but found " + found() + ". Write a call as " + example + ".");
        }
        return at++;
    }

    private void close(int open) {
        if (peek() != ')') {
            throw at < text.length() ? operatorExpected() : error(open, "this ( is never closed. Add a ).");
        }
        at++;
    }

    private Tree unary(Elementary function, Tree argument, int place) {
        Node node = new Node.Unary(function, argument.node());
        return argument.node() instanceof Node.Constant
                ? constant(node.at(0), place)
                : sized(node, argument.size() + 1, place);
    }

    private Tree binary(Operator operator, Tree left, Tree right, int place) {
        Node node = new Node.Binary(operator, left.node(), right.node());
        if (right.node() instanceof Node.Constant number) {
            double value = number.value();
            if (left.node() instanceof Node.Constant) {
                return constant(node.at(0), place);
            }
            if (operator == Operator.DIVIDE && value == 0) {
                throw error(place, "this divides by 0.");
            }
            if (operator == Operator.POWER && value == 0) {
                return constant(1, place);
            }
            if (operator == Operator.POWER && value == Math.rint(value) && value > 0 && value <= HIGHEST_WHOLE_POWER) {
                node = value == 1 ? left.node() : new Node.Power(left.node(), (int) value);
            }
        }
        return sized(node, left.size() + right.size() + 1, place);
    }

    private Tree constant(double value, int place) {
        if (!Double.isFinite(value)) {
            throw error(place, "this part is not a finite number.");
        }
        return new Tree(new Node.Constant(value), 1);
    }

    private Tree sized(Node node, int size, int place) {
        if (size > MOST_NODES) {
            throw error(place, "written out, it has more than " + MOST_NODES + " parts. Simplify it.");
        }
        return new Tree(node, size);
    }

    /** The next character after any spaces, with typeset minus and times signs read as plain ones. */
    private char peek() {
        while (charAt(at) == '\t' || Character.getType(charAt(at)) == Character.SPACE_SEPARATOR) {
            at++;
        }
        return switch (charAt(at)) {
            case '−' -> '-';
            case '×', '·' -> '*';
            default -> charAt(at);
        };
    }

    private char charAt(int position) {
        return position < text.length() ? text.charAt(position) : '\0';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isLetter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
    }

    private String found() {
        return at < text.length() ? "\"" + printable(text.substring(at, at + 1)) + "\"" : "the end";
    }

    private InvalidInputException operatorExpected() {
        return error(
                at,
                "expected an operator but found " + found()
                        + ". Write a product as 3*z, a power as z^2 and a decimal as 0.5.");
    }

    private InvalidInputException error(int place, String problem) {
        return new InvalidInputException(
                "The link \"" + printable(text) + "\", at character " + (place + 1) + ": " + problem);
    }

    private static String printable(String raw) {
        return raw.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?");
    }
}
