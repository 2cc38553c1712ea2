from typing import Any, Self


class TacitError(Exception):
    """Something could not be done. The message is the server's, and names cause and remedy."""

    def __init__(self, message: str, problem: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.problem = problem or {}
        """The server's RFC 9457 document, if it sent one."""

    @classmethod
    def of(cls, problem: dict[str, Any]) -> Self:
        ways = [
            f"{', '.join(f'{k}={v!r}' for k, v in choice['options'].items() if _is_set(v))} "
            f"({choice['label']})"
            for choice in problem.get("choices") or ()
        ]
        remedy = f" Read it with {' or '.join(ways)}." if ways else ""
        return cls(problem["detail"] + remedy, problem)


class UnavailableError(TacitError):
    """The server, or its database, cannot be reached just now."""


def _is_set(option: object) -> bool:
    """0 is a choice, as for the header's row."""
    return bool(option) or type(option) is int
