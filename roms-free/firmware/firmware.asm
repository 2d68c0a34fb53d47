	org 0
	di
	halt
	org &3800
	incbin "font.bin"
