"""Columns and coordinates travel as Arrow."""

import pyarrow as pa
from fastapi import Response


class ArrowResponse(Response):
    media_type = "application/vnd.apache.arrow.stream"

    def render(self, content: pa.Table) -> memoryview:
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, content.schema) as writer:
            writer.write_table(content)
        return memoryview(sink.getvalue())
