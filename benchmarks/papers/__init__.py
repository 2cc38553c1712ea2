"""The two papers that Tacit follows, checked claim by claim. See docs/papers.md."""
