from tacit_api.schemas import Reply


class ProjectStorage(Reply):
    id: str
    name: str
    bytes: int
    staged_files: int
    """Uploads that nothing owns. They count for a day, unless they are discarded."""


class Storage(Reply):
    used_bytes: int
    """With what unfinished sweeps and models have reserved. Equal files count once."""
    quota_bytes: int | None
    """Null if there is no limit."""
    projects: list[ProjectStorage]
    """Those that count for the caller, largest first."""
