"""The tables: their schema, and loading and rolling them."""
