"""Runs jobs: claims one, calls its handler, and saves the outcome."""
