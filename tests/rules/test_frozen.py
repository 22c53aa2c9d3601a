import importlib
import pkgutil
import threading
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

import garou_desk
from garou_desk.rules.frozen import frozen


@pytest.fixture(params=[{}, {"slots": True}, {"cache_hash": True}], ids=str)
def pair(request):
    """The same class, as we make it and as attrs does."""

    def made(decorator):
        @decorator(**request.param)
        class Blow:
            who: str
            dealt: int = attrs.field(default=1, validator=attrs.validators.ge(0))
            name: str = attrs.field(default="", eq=False)
            more: dict = attrs.field(factory=dict, hash=False)

        return Blow

    return made(frozen), made(attrs.frozen)


def test_it_compares_hashes_and_reads_as_attrs_would(pair):
    def behaviour(kind):
        blows = [kind("a"), kind("a", name="Ash"), kind("a", 2), kind("b"), kind("a", more={1: 2})]
        alike = [(one == other, one != other, hash(one) == hash(other)) for one in blows for other in blows]
        return alike, list(map(repr, blows)), blows[0] == ("a", 1, {}), kind.__match_args__

    assert behaviour(pair[0]) == behaviour(pair[1])
    assert pair[0]("a") != pair[1]("a")


def test_the_first_instance_is_checked_and_cannot_be_changed(pair):
    with pytest.raises(ValueError, match="dealt"):
        pair[0]("a", -1)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        pair[0]("a").dealt = 2


def test_a_subclass_may_be_used_before_its_base():
    @frozen
    class Fight:
        name: str

    @frozen
    class Duel(Fight):
        round: int = 1

    assert [field.name for field in attrs.fields(Duel)] == ["name", "round"]
    assert attrs.evolve(Duel("Yard"), round=2) == Duel("Yard", 2)
    assert Duel("Yard") != Fight("Yard")


def test_threads_may_meet_at_the_first_use(pair):
    together = threading.Barrier(4)

    def make(dealt):
        together.wait()
        return pair[0]("a", dealt).dealt

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(make, range(4))) == [0, 1, 2, 3]


def test_every_class_of_ours_can_be_finished():
    names = [each.name for each in pkgutil.walk_packages(garou_desk.__path__, "garou_desk.")]
    modules = [importlib.import_module(name) for name in names if not name.endswith("__main__")]
    classes = {each for module in modules for each in vars(module).values() if isinstance(each, type)}
    assert len([each for each in classes if attrs.has(each)]) > 250
