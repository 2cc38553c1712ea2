"""What concerns a GPU: its timings, their bundle, and a simulation of its word2vec kernel."""
