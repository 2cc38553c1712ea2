from tacit_engine.tables.cells.layout import too_many_cells as too_many_cells
