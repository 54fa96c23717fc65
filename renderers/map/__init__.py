"""Maps, drawn with Pillow from a View."""
