"""What the domain-blind parts of the library need to be told about a kind of table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Schema:
    columns: tuple[str, ...]
    """Every record type, over all tables."""
    features: tuple[str, ...]
    """The values of a row's feature, such as home and visiting."""
    person_columns: tuple[str, ...] = ()
    """Parts of a person's name. The model can only copy these, so it never names a stranger."""
    group_columns: tuple[str, ...] = ()
    """Parts of a group's name. These may also be generated: a text can name the next opponent."""
    silent_columns: tuple[str, ...] = ()
    """Codes that inform the encoder but are never written out."""
    dated_table: str | None = None
    """The table that gets a weekday column when the `weekday` setting is on."""

    @property
    def name_columns(self) -> tuple[str, ...]:
        return self.person_columns + self.group_columns
