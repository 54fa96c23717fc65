"""The Harmonics: what each gives at each level, as data that play can act on."""
