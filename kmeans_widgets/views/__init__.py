"""bqplot figures that draw what they are handed. No algorithm and no controls live here."""
