"""For a container's or a load balancer's checks."""

from fastapi import APIRouter

from adjudica.services.team.accounts import has_accounts
from adjudica.web.access import CurrentWorkspace

router = APIRouter(tags=["health"])


@router.get("/health")
def health(workspace: CurrentWorkspace) -> dict[str, str]:
    """503 unless the database answers. It needs no login."""
    has_accounts(workspace)
    return {"status": "ok"}
