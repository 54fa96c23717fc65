"""A level for other programs: virtual tabletops, graph tools and notes apps."""
