; Messages, and giving up.

WORD_ROOM               equ 5           ; columns that must be left after a blank

text_bad_command:
        db "Bad command",0
text_no_cpm:
        db "CP/M is not offered by this ROM",0
text_not_found:
        db " not found",0
text_exists:
        db " already exists",0
text_read_only:
        db " is read only",0
text_drive:
        db CR,LF,"Drive ",0
text_user:
        db "user ",0
text_free:
        db " free",CR,LF,CR,LF,0
text_directory_full:
        db "directory full",0
text_disc_full:
        db "disc full",0
text_changed:
        db "disc changed, closing ",0
text_missing:
        db "disc missing",0
text_protected:
        db "disc is write protected",0
text_read_fail:
        db "read fail",0
text_write_fail:
        db "write fail",0
text_question:
        db CR,LF,"Retry, Ignore or Cancel? ",0

; Fail because of the file named at IX.
not_found:
        ld a,NOT_FOUND
        ld de,text_not_found
        jr fail_with_file
already_exists:
        ld a,ALREADY_EXISTS
        ld de,text_exists
        jr fail_with_file
read_only:
        ld a,READ_ONLY
        ld de,text_read_only
fail_with_file:
        push af
        ld a,FILE_NAME
        call field_address
        call report_file
        pop af
        jr fail_reported

; Fail because of the active drive.
directory_full:
        ld c,DIRECTORY_FULL
        ld hl,text_directory_full
        jr fail_with_drive
disc_full:
        call flush_sector
        ld c,DISC_FULL
        ld hl,text_disc_full
fail_with_drive:
        ld a,(iy+active_drive)
        call report_drive
        ld a,c
        jr fail_reported

; Close the files of the active drive, whose disc is another one now, and fail.
disc_changed:
        locate in_file
        call _close
        locate out_file
        call _close
        ld a,DISC_CHANGED
        jr fail_reported
_close:
        ld a,(hl)
        cp (iy+active_drive)
        ret nz
        ld (hl),NO_DRIVE
        inc hl
        inc hl
        push hl
        call print_drive
        ld hl,text_changed
        call print
        pop hl
        call print_name
        jr new_line

; Fail because a sector could not be read or written.
; Entry:    A = the error
disc_fault:
        ld hl,logging_in
        inc (hl)
        dec (hl)
        jr z,fail
        ; falls through

bad_command:
        ld hl,text_bad_command
        call print_message
        ld a,BAD_COMMAND
fail_reported:
        or REPORTED
        ; falls through

; Give up what was asked for: return from the routine that last set failure_stack.
; Entry:    A = the error
; Exit:     carry clear, zero set
fail:
        ld sp,(failure_stack)
        push af
        call forget_sector
        ld (logging_in),a
        pop af
        cp a
        ret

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
print_line:
        call print
        ; falls through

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
