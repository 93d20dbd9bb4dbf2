"""Takes the form out of a request."""

from typing import Annotated

from fastapi import Depends, Request
from starlette.datastructures import UploadFile

from rushlight.campaign.form import Form
from rushlight.core import limits


async def form_of(request: Request) -> Form:
    if request.method == "GET":
        return Form(request.query_params.multi_items())
    async with request.form(
        max_files=1, max_fields=limits.FORM_FIELDS, max_part_size=limits.UPLOAD_BYTES
    ) as sent:
        pairs = [(key, value) for key, value in sent.multi_items() if isinstance(value, str)]
        files = {key: value for key, value in sent.multi_items() if isinstance(value, UploadFile)}
        return Form(
            pairs, {key: (file.filename or "", await file.read()) for key, file in files.items()}
        )


TheForm = Annotated[Form, Depends(form_of)]
