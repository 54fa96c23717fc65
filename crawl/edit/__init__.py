"""The GM's last word on a level. A front end needs only `edits` (what to ask for) and `editing`."""
