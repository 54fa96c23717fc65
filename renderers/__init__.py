"""A level, a view or a game goes in; a picture or a document comes out."""
