	org &C000
	db &FF
