"""The GM screen in the browser, and the players' live view."""
