from tacit_engine.tables.cells.header import *
