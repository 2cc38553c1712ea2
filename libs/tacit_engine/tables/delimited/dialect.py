from tacit_engine.tables.formats.dialect import *
