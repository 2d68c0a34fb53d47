"""mame-cpc, which runs gavial's scripts on MAME."""
