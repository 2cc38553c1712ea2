from tacit_api.schemas import Reply
from tacit_store.tables.people import Role


class ProjectOut(Reply):
    id: str
    name: str
    role: Role
    """The caller's."""
