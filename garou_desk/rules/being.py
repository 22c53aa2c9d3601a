"""What both systems know of a fighter: who she is, her form, and the effects that bear on her."""

from garou_desk.rules.effects.force import Source, Use
from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.forms import STANDARD_SHAPES, Shape
from garou_desk.rules.frozen import frozen
from garou_desk.rules.traits import Form, Kind


@frozen(kw_only=True)
class Being:
    """``sources`` is her cards that work and her conditions, and ``uses`` the cards that she uses in this round."""

    id: str
    name: str
    kind: Kind = Kind.GAROU
    form: str = Form.HOMID
    shapes: tuple[Shape, ...] = STANDARD_SHAPES
    sources: tuple[Source, ...] = ()
    uses: tuple[Use, ...] = ()
    dead: bool = False
    disabled: bool = False

    @property
    def named(self) -> Named:
        return Named(self.id, self.name)

    @property
    def shape(self) -> Shape:
        return self.shape_of(self.form)

    def shape_of(self, form: str) -> Shape:
        """A form that the campaign no longer has counts as Homid."""
        for shape in self.shapes:
            if shape.id == form:
                return shape
        return next(shape for shape in self.shapes if shape.id == Form.HOMID)

    def can_take(self, form: str) -> bool:
        return any(shape.id == form and shape.hers for shape in self.shapes)

    @property
    def in_force(self) -> tuple[Source, ...]:
        """Her sources, with her form's effects."""
        shape = self.shape
        return (*self.sources, shape.source) if shape.effects else self.sources

    @property
    def stunned(self) -> bool:
        """A stun always lands, and is never held (E3)."""
        return any(e.what == "stunned" and e.by > 0 for each in self.sources if each.landed for e in each.effects)


def check_shift(being: Being, form: str, rule: str) -> list[Fact]:
    if being.can_take(form):
        return []
    if being.kind is not Kind.GAROU and sum(1 for shape in being.shapes if shape.hers) == 1:
        return [Fact("cannot_shift", rule, who=being.named)]
    return [Fact("lacks_form", rule, who=being.named, form=being.shape_of(form).name)]
