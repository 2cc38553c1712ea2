from tacit_api.schemas import Name, Reply
from tacit_engine.model import Model


class Naming(Model):
    name: Name


class ProjectOut(Reply):
    id: str
    name: str
