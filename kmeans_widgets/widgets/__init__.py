"""State, controls and views put together: one file for each widget, and the parts they share."""
