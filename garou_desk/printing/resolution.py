"""Finding pictures that have too few pixels for the size and the zoom at which they print."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from attrs import evolve

from garou_desk.campaign.looks import Picture
from garou_desk.campaign.state import Campaign
from garou_desk.printing.art import Album, filling, fitted
from garou_desk.printing.drawing import Strip
from garou_desk.printing.finding import Finding, Part, Where
from garou_desk.printing.look_checks import LOGO, called, placed_pictures
from garou_desk.printing.paper import INCH

LEAST_DPI = 150


class Resolutions:
    """For each place where a picture is chosen, the piece on which it is coarsest."""

    def __init__(self, campaign: Campaign, album: Album) -> None:
        self._album = album
        self._places: dict[Picture, list[Finding]] = defaultdict(list)
        self._coarsest: dict[Finding, tuple[int, Picture, str]] = {}
        for picture, place in placed_pictures(campaign):
            self._places[picture].append(place)

    def note(self, strips: Iterable[Strip], name: str, ids: Collection[str] = ()) -> None:
        """``ids`` is those of the records that this piece is of."""
        for picture, box in (each for strip in strips for each in strip.pictures):
            places = self._places[picture]
            if not places or picture.file.endswith(".svg") or (size := self._album.size(picture)) is None:
                continue
            # A logo is small and uncropped. The same picture may fill a back too.
            is_logo = places == [LOGO] or (LOGO in places and box.width() < INCH)
            place = LOGO if is_logo else max(places, key=lambda each: _likelihood(each, ids))
            drawn = fitted(size, box) if is_logo else filling(size, picture, box)
            dpi = int(size.width() * INCH / max(drawn.width(), 1))
            if dpi < self._coarsest.get(place, (LEAST_DPI,))[0]:
                self._coarsest[place] = dpi, picture, name

    def too_low(self) -> Iterator[Finding]:
        for place, (dpi, picture, name) in self._coarsest.items():
            mend = "Zoom out, or use a larger one" if picture.zoom > 1 else "Use a larger one"
            text = f"Low resolution, {dpi} dpi: the picture of {place.text}{called(picture)}, on {name}."
            yield evolve(place, text=f"{text} It needs {LEAST_DPI} dpi to look sharp. {mend}.")


def _likelihood(place: Finding, ids: Collection[str]) -> tuple[bool, bool]:
    """That the picture on a piece came from here: best its own record, and then a look that many pieces share."""
    shared = place.where is Where.THEME and place != LOGO and not place.key.startswith(Part.CARDS)
    return place.key.removeprefix(f"{Part.CARDS}/") in ids, shared
