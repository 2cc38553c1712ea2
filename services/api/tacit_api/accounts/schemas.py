from tacit_api.schemas import Reply


class MeOut(Reply):
    id: str
    name: str
    admin: bool
    lab: bool
    """Whether this server has accounts. Embedded mode has only its owner."""
