; Printing lines, names and numbers.
; Sources: the DDI-1's published interface; tests/conformance/files.

WORD_ROOM               equ 5           ; columns that must be left after a blank

; Print a line about a file.
; Entry:    HL = its name, DE = what about it
; Corrupts: AF, DE, HL
report_file:
        call new_line
        call print_name
        ex de,hl
        jr print_line

; Print a line about a drive.
; Entry:    A = drive, HL = what about it
; Corrupts: AF, HL
report_drive:
        push hl
        call print_drive_number
        pop hl
        jr print_line

; Print the text at HL on a line of its own, or to end a line.
; Corrupts: AF, HL
print_message:
        call new_line
        ; falls through
print_line:
        call print
        ; falls through

; Start a new line.
; Corrupts: nothing
new_line:
        push af
        ld a,CR
        call TXT_OUTPUT
        ld a,LF
        call TXT_OUTPUT
        pop af
        ret

; Print the text at HL. A blank near the window's right edge starts a new line instead.
; Corrupts: AF, HL
print:
        ld a,(hl)
        inc hl
        or a
        ret z
        cp " "
        jr nz,_letter
        push de
        push hl
        call TXT_GET_WINDOW
        ld a,d
        sub h
        ld d,a
        call TXT_GET_CURSOR
        ld a,h
        add a,WORD_ROOM-2
        cp d
        pop hl
        pop de
        ld a," "
        jr c,_letter
        call new_line
        jr print
_letter:
        call TXT_OUTPUT
        jr print

; Start a line with the active drive, or with drive A.
; Corrupts: AF, HL
print_drive:
        ld a,(iy+active_drive)
        ; falls through
print_drive_number:
        push af
        ld hl,text_drive
        call print
        pop af
        and 1
        add a,"A"
        call TXT_OUTPUT
        ld a,":"
        call TXT_OUTPUT
        jr print_blank

; Print the blanks between two columns, or one blank.
; Corrupts: nothing
print_gap:
        call print_blank
        call print_blank
        ; falls through
print_blank:
        push af
        ld a," "
        call TXT_OUTPUT
        pop af
        ret

; Print a stem, a dot and an extension. Control codes are obeyed: some discs draw pictures with them.
; Entry:    HL = the stem
; Corrupts: AF
print_name:
        push bc
        push hl
        ld b,NAME_SIZE
_letter:
        ld a,b
        cp EXTENSION_SIZE
        ld a,"."
        call z,TXT_OUTPUT
        ld a,(hl)
        inc hl
        and LETTER_MASK
        call TXT_OUTPUT
        djnz _letter
        pop hl
        pop bc
        ret

; Print A in three columns, and a K.
; Corrupts: AF, HL
print_size:
        ld h,3
        call print_number
        ld a,"K"
        jp TXT_OUTPUT

; Print A in two columns, or in H.
; Corrupts: AF, HL
print_two_digits:
        ld h,2
        ; falls through
print_number:
        ld l,-1
_tens:
        inc l
        sub 10
        jr nc,_tens
        add a,"0"+10
        push af
        dec h
        ld a,l
        or a
        jr z,_pad
        call print_number
        jr _digit
_blank:
        call print_blank
_pad:
        dec h
        jp p,_blank
_digit:
        pop af
        jp TXT_OUTPUT
