"""Tables that are not box scores: a schema file describes them, and spreadsheets hold them (docs/domains.md)."""
