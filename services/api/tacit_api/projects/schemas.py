from tacit_api.schemas import Name, Reply
from tacit_engine.model import Model
from tacit_store.tables.people import Role


class Naming(Model):
    name: Name


class ProjectOut(Reply):
    id: str
    name: str
    role: Role
    """The caller's."""
