"""What several tools need: running gavial and MAME, scripts, discs, pictures and timing."""
