"""The kinds of table that t2tlib knows, each behind the interface of `data.domain.Domain`."""
