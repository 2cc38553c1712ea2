from tacit_api.schemas import Name, Reply
from tacit_api.uploads.schemas import FromUpload
from tacit_store.tables.experiments import WordSetKind


class NewWordSet(FromUpload):
    name: Name | None = None
    """The name of its metric. By default, the file's without its ending."""


class WordSetOut(Reply):
    id: str
    name: str
    kind: WordSetKind
    items: int
