"""Reading the GM's own files, in whatever form they were written."""
