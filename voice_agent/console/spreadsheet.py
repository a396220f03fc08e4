"""CSV that a spreadsheet opens as text, whatever a caller said."""

import csv
import io
import re
from collections.abc import AsyncIterator, Iterable, Sequence

from fastapi.responses import StreamingResponse

from voice_agent.printable import printable

Row = Sequence[object]
# Where the list separator is a semicolon, a cell may begin after one.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")
# Without it, Excel misreads every accent.
_BYTE_ORDER_MARK = "\ufeff"


def as_csv(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue()


def download(name: str, headings: Row, batches: AsyncIterator[Sequence[Row]]) -> StreamingResponse:
    async def parts() -> AsyncIterator[str]:
        yield _BYTE_ORDER_MARK + as_csv([headings])
        async for rows in batches:
            yield as_csv(rows)

    return StreamingResponse(parts(), media_type="text/csv", headers=attachment(f"{name}.csv"))


def attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def _cell(value: object) -> object:
    return _FORMULA.sub(r"\1'", printable(value)) if isinstance(value, str) else value
