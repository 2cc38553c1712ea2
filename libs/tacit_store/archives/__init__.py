"""Rows and blobs as one file: a project that moves, or a backup of everything."""
