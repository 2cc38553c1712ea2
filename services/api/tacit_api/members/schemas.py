from tacit_api.schemas import Reply
from tacit_api.users.schemas import AnyName
from tacit_engine.model import Model
from tacit_store.tables.people import Role


class RoleChange(Model):
    role: Role


class NewMember(RoleChange):
    name: AnyName


class MemberOut(Reply):
    user_id: str
    name: str
    role: Role
    invited: bool
    disabled: bool
