	org &C000
	db &80
