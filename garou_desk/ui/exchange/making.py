"""The cards that an import's Style and Rating columns ask for. They are made in the background."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from garou_desk.campaign.wishes import Filled, Order
from garou_desk.exchange.style_columns import MakeCards
from garou_desk.lab.work import Progress
from garou_desk.ui.shared.runner import Runner
from garou_desk.ui.shared.runner_bar import RunnerBar
from garou_desk.ui.widgets.basics import label, row
from garou_desk.wording import counted

if TYPE_CHECKING:
    from garou_desk.lab.make import Maker


class ImportedCards(QWidget):
    """A first plan only says which cards it wants. Once they are made, ``replan`` is asked for another."""

    def __init__(self, replan: Callable[[], object]) -> None:
        super().__init__()
        self._replan = replan
        self._wanted: list[Order] = []
        self._filled: dict[Order, Filled] = {}
        self._maker: Maker | None = None
        self._runner, self._doing = Runner(self), label(role="strong")
        self.setLayout(row(self._doing, RunnerBar(self._runner, "Making cards"), None))
        self.hide()

    @property
    def busy(self) -> bool:
        return self._runner.busy

    def for_a_plan(self) -> MakeCards:
        wanted = self._wanted = []

        def make_cards(order: Order) -> Filled:
            wanted.append(order)
            return self._filled.get(order, Filled())

        return make_cards

    def catch_up(self) -> None:
        """Start on the cards that the last plan lacked, if it lacked any."""
        orders = self._wanted

        def work(progress: Progress) -> list[Filled]:
            from garou_desk.lab.make import Maker

            self._maker = self._maker or Maker()
            return self._maker.fill_all(orders, (), progress)

        def done(filled: list[Filled]) -> None:
            self._filled = dict(zip(orders, filled, strict=True))
            self._replan()

        if all(order in self._filled for order in orders):
            self._runner.cancel()
        else:
            self._doing.setText(f"Making {counted(sum(len(order.wishes) for order in orders), 'card')}…")
            self._runner.run(work, done)
        self.setVisible(self.busy)
