package io.github.indexfit.io.internal.cells;

/** Hands rows that are filled in one by one to a visitor, a grid at a time. */
public final class GridFeed {
    private final int columns;
    private final Cells.Visitor visitor;
    private CellGrid grid;

    public GridFeed(int columns, Cells.Visitor visitor) {
        this.columns = columns;
        this.visitor = visitor;
        grid = new CellGrid(CellGrid.capacity(columns), columns);
    }

    /** The grid that takes the next row. */
    public CellGrid grid() {
        return grid;
    }

    /** Call it after each row. Returns whether more are wanted. */
    public boolean passIfFull() {
        if (!grid.isFull()) {
            return true;
        }
        boolean more = visitor.visit(grid);
        grid = new CellGrid(CellGrid.capacity(columns), columns);
        return more;
    }

    public void finish() {
        if (grid.rows() > 0) {
            visitor.visit(grid);
        }
    }
}
