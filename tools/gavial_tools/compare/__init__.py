"""Comparisons with Amstrad's ROMs and with MAME."""
