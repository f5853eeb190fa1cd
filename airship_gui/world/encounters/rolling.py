"""Rolling on a table, and rolling the dice and the calls in a row's text."""

import re
from itertools import accumulate

from airship_gui.rules.dice import Roller
from airship_gui.rules.dice_sums import DiceSum, Throw
from airship_gui.world.encounters.calls import CALL
from airship_gui.world.encounters.tables import EncounterTable, TableRow, Tables, table_dice, table_named

DIE = r"[0-9]{0,3}d(?:[0-9]{1,3}|%)"
_SUM = rf"{DIE}(?: ?[-+−–] ?(?:{DIE}|[0-9]{{1,4}})(?!\w))*"
_DICE = rf"(?<!\w)(?P<sum>{_SUM})(?: ?[x×*] ?(?P<times>[0-9]{{1,6}}(?:,000)?))?(?!\w)"
_CALL_OR_DICE = re.compile(f"{CALL.pattern}|{_DICE}", re.IGNORECASE)


class TableThrow(Throw):
    """The dice of one encounter. `tables` are those that a row may call."""

    def __init__(self, roller: Roller, tables: Tables) -> None:
        super().__init__(roller)
        self._tables = tables

    def row_of(self, table: EncounterTable) -> TableRow:
        if table.dice:
            total = self.signed(table_dice(table.dice))
            return next(row for row in table.rows if row.range and row.range[0] <= total <= row.range[1])
        tops = list(accumulate(row.weight for row in table.rows))
        (face,), self.roller = self.roller.roll(1, tops[-1])
        return next(row for row, top in zip(table.rows, tops, strict=True) if face <= top)

    def result_of(self, table: EncounterTable) -> str:
        return self.filled(self.row_of(table).text)

    def filled(self, text: str) -> str:
        """With a number in place of all dice, and a result in place of each call."""
        return _CALL_OR_DICE.sub(self._in_place_of, text)

    def _in_place_of(self, found: re.Match[str]) -> str:
        if name := found[1]:
            table = table_named(self._tables, name)
            return self.result_of(table) if table else f"[{self.filled(name)}]"
        try:
            dice = DiceSum.parse(found["sum"].replace("–", "-"))
        except ValueError:
            # Such as d500, which is left for the GM.
            dice = None
        times = int((found["times"] or "1").replace(",", ""))
        return f"{self.amount(dice) * times:,}" if dice else found[0]
