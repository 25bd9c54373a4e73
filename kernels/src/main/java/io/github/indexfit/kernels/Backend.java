package io.github.indexfit.kernels;

/** Says which loops run a piece of work. */
interface Backend {
    /** The loops for about {@code operations} multiply-adds of one kind. */
    Loops loopsFor(Work work, long operations);

    /** The same loops for all work. */
    record Fixed(Loops loops) implements Backend {
        @Override
        public Loops loopsFor(Work work, long operations) {
            return loops;
        }
    }
}
