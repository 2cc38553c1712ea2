import base64
from contextlib import suppress
from dataclasses import dataclass
from html import escape

from tacit.errors import TacitError


@dataclass(frozen=True)
class Card:
    title: str
    link: str
    """It holds no token, since notebooks get shared."""
    caption: str = ""
    figures: tuple[str, ...] = ()
    """SVG documents."""

    def html(self) -> str:
        # A notebook that is not trusted loses its inline SVG, and keeps its images.
        images = "".join(
            f'<img alt="{escape(self.title)}" style="max-width:100%;vertical-align:top" '
            f'src="data:image/svg+xml;base64,{base64.b64encode(figure.encode()).decode()}">'
            for figure in self.figures
        )
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f'<p><b>{escape(self.title)}</b> · <a href="{escape(self.link)}" target="_blank" '
            f'rel="noopener">Open in Tacit</a></p>{images}<p>{escape(self.caption)}</p></div>'
        )


class Shown:
    """What Jupyter displays as a card."""

    def _card(self) -> Card:
        raise NotImplementedError

    def _repr_html_(self) -> str | None:
        """None lets Jupyter show the `repr`, once the lab has been closed."""
        with suppress(TacitError):
            return self._card().html()
        return None
