from fastapi import APIRouter

from tacit_api.accounts.schemas import MeOut
from tacit_api.dependencies import Me, TheStore

router = APIRouter(tags=["accounts"])


@router.get("/me")
def get_me(me: Me, store: TheStore) -> MeOut:
    lab = store.settings.broker_url is not None
    return MeOut(id=me.user_id, name=me.user.name, admin=me.user.admin, lab=lab)
