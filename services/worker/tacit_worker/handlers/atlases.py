import pyarrow as pa

from tacit_engine.words.jobs import AtlasParams
from tacit_engine.words.queries.atlas import vocabulary_layout
from tacit_engine.words.shelf import shelf_of
from tacit_worker.work import Outcome, Work


def atlas(params: AtlasParams, work: Work) -> Outcome:
    vectors = shelf_of(work.blobs.table).vectors(params.vocabulary, params.vectors)
    x, y = vocabulary_layout(vectors, params.limit, work.progress).T
    words = vectors.vocabulary.table["word"][: len(x)]
    return Outcome(blob=work.blobs.put_table(pa.table({"word": words, "x": x, "y": y})))
