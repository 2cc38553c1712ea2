from tacit_engine.tables.cells.strings import *
