; Addresses inside the ROM that published programs use. firmware.asm lays the other files out around them.
; Sources: those programs; tests/conformance/habits.

; A game that has overwritten the firmware's RAM calls these two to get it back. Some find the second
; from the low byte of its jumpblock entry, and assume the page.
INSTALL_KERNEL          equ &0044
RESTORE_JUMPBLOCK       equ MODEL = 464 ? &0888 : MODEL = 664 ? &08BB : &08BD

; From BASIC, CALL &BC06,n and CALL &BC07,n set the screen's base. They start inside the entry of SCR SET
; OFFSET, obey its address as two instructions, and go on into SCR SET BASE. This address is obeyed as
; LD H,B and ADD A,E, which brings the parameter to A. On a 664 the trick crashes, as on the real one.
SET_OFFSET_ENTRY        equ &0360

; The assembler DAMS runs with interrupts off, and calls these two to read the keyboard.
READ_KEY_SHORTCUT       equ FIRMWARE_1_1 ? &1CE1 : &1B5C
SCAN_KEYS_SHORTCUT      equ FIRMWARE_1_1 ? &1D40 : &1BB7
