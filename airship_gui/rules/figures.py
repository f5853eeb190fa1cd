"""Numbers that explain themselves: a sum of named terms, each tied to a rule."""

from typing import Annotated, NamedTuple

from airship_gui.values import Exact, Name, Within, exact, record


@record
class Term(NamedTuple):
    label: Name
    value: Annotated[Exact, Within(-(10**12), 10**12)]
    rule: Name


@record
class Figure(NamedTuple):
    name: Name
    terms: tuple[Term, ...]

    @property
    def total(self) -> Exact:
        return exact(sum(term.value for term in self.terms))

    def plus(self, *terms: Term) -> "Figure":
        """With those of the terms that are not zero."""
        return Figure(self.name, (*self.terms, *(term for term in terms if term.value)))

    def floored(self, rule: str) -> "Figure":
        return self.plus(Term("the floor of 0", max(0, -self.total), rule))
