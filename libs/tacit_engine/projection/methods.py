"""The projection methods on offer. The API imports this module, so it stays light."""

from typing import Literal, TypeAlias

from tacit_engine.errors import InputError

Method: TypeAlias = Literal["umap", "umap-learn", "tsne", "pca"]

MAX_TSNE_ROWS = 10_000
"""Beyond this, scikit-learn's t-SNE takes minutes, and it cannot be cancelled on the way."""
SKETCHED_FROM = 200_000
"""From this many rows on, a picture starts from that of a sample."""
SKETCH_ROWS = 20_000


def check_rows(method: Method, rows: int) -> None:
    """Refuse a projection that would hold a worker for too long."""
    if method == "tsne" and rows > MAX_TSNE_ROWS:
        raise InputError(
            f"t-SNE takes at most {MAX_TSNE_ROWS:,} rows, and this study has {rows:,}. "
            "Choose UMAP, or grey out some bars."
        )
