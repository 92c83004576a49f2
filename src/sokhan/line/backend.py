"""What the user's own system is sent, and what its answer means."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from sokhan.call.queries import LONGEST_SAY, say_in, slots_in, status_in, text_in
from sokhan.files.functions import NoAnswer
from sokhan.files.text import storable

LONGEST_REFERENCE = 100  # characters

Order = dict[str, Any]
"""What a backend is sent: `key`, `call`, `task`, `reference`, `caller` and `result`."""

Words = Annotated[str, AfterValidator(storable)]


class Answer(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    status: Literal["accepted", "refused"]
    reference: Words | None = Field(
        default=None, max_length=LONGEST_REFERENCE, description="Told to the caller in place of ours."
    )
    say: Words | None = Field(default=None, max_length=LONGEST_SAY, description="Said first, in the caller's language.")
    slots: list[str] = Field(default=[], description="The slots whose values were refused.")


def read_answer(body: object) -> Answer:
    """The status alone decides: {"ok": false} never books, and an odd part beside a clear status is left out."""
    parts: Mapping[str, Any] = body if isinstance(body, Mapping) else {}
    if not (status := "accepted" if body == {} else status_in(parts)):
        raise NoAnswer('the answer is neither empty nor has a "status" of "accepted" or "refused"')
    reference = text_in(parts.get("reference"))
    return Answer(
        status=status,
        reference=reference if 0 < len(reference) <= LONGEST_REFERENCE else None,
        say=say_in(parts),
        slots=slots_in(parts),
    )
