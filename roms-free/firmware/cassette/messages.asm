; Cassette manager: prompts and messages. CAS NOISY silences all but the errors.
; Routines corrupt AF, BC, DE and HL.
; Sources: the firmware guide; tests/firmware/drives.rs.

; cas_prompted holds the low byte of a prompt's address, or 0 for neither.
avoid_page_start macro
    if (low $) = 0
        db 0
    endif
    endm

        avoid_page_start
cas_text_play:
        db "Press PLAY then any key: ",0
        avoid_page_start
cas_text_record:
        db "Press REC and PLAY then any key: ",0
cas_text_loading:
        db "Loading ",0
cas_text_saving:
        db "Saving ",0
cas_text_found:
        db "Found   ",0
cas_text_unnamed:
        db "Unnamed file     ",0
cas_text_block:
        db "block ",0
cas_text_ok:
        db "Ok",0
cas_text_rewind:
        db "Rewind tape",0
cas_text_read_error:
        db "Read error ",0
cas_text_write_error:
        db "Write error ",0

FIRST_TYPE_LETTER       equ "$"

; Ask for the deck's keys, unless they were last asked for the same. Returns as in files.asm.
cas_ask_for_play:
        ld hl,cas_text_play
        jr cas_ask
cas_ask_for_record:
        ld hl,cas_text_record
        ; falls through
cas_ask:
        ld a,(cas_prompted)
        cp l
        ld a,l
        ld (cas_prompted),a
        scf
        ret z
        ld a,(cas_quiet)
        or a
        scf
        ret nz
        call cas_print_on_new_line
        call km_flush
        call txt_cur_on
        call km_wait_key
        call txt_cur_off
        xor KEY_ESCAPE
        ret z
        call cas_new_line
        scf
        ret

; Show the block just found, after the word at HL.
cas_report_found:
        ld de,cas_found_header
        ; falls through
; Show a block's name and number over the last such message. HL = the first word, DE = its header.
cas_report_block:
        ld a,(cas_quiet)
        or a
        ret nz
        ld a,CR
        call txt_output
        call cas_print
        call cas_print_name
        call cas_print_number
        ld a,ERASE_TO_END_OF_ROW
        jp txt_output

; Show the block just found as a line of the catalogue.
cas_report_listed:
        call cas_end_line
        ld de,cas_found_header
        call cas_print_name
_pad:
        call txt_get_cursor
        ld a,h
        cp HEADER_NAME_SIZE+2
        call c,cas_print_space
        jr c,_pad
        call cas_print_number
        ld a,(cas_found_header+HEADER_TYPE)
        and TYPE_MASK
        add a,FIRST_TYPE_LETTER
        call txt_output
        jr cas_print_space

; Print the name in the header at DE, and a space. Keeps DE.
cas_print_name:
        ld hl,cas_text_unnamed
        ld a,(de)
        or a
        jr z,cas_print
        push de
        ld b,HEADER_NAME_SIZE
_letter:
        ld a,(de)
        or a
        jr z,_end
        call upper_case
        call edit_write
        inc de
        djnz _letter
_end:
        pop de
        jr cas_print_space

; Print the block number in the header at DE, and a space.
cas_print_number:
        ld hl,cas_text_block
        call cas_print
        ld hl,HEADER_BLOCK
        add hl,de
        ld a,(hl)
        call cas_print_decimal
        ; falls through

; Print a space. Keeps every register.
cas_print_space:
        push af
        ld a," "
        call txt_output
        pop af
        ret

; Print A in decimal.
cas_print_decimal:
        ld b,-1
_tens:
        inc b
        sub 10
        jr nc,_tens
        add a,"0"+10
        push af
        ld a,b
        or a
        call nz,cas_print_decimal
        pop af
        jp txt_output

; Print the text at HL. A word that does not fit on the row starts the next. Keeps DE.
cas_print:
        push de
        push hl
        ld b,-1
_measure:
        inc b
        ld a,(hl)
        inc hl
        cp " "+1
        jr nc,_measure
        call edit_row_place
        ld a,e
        dec a
        jr z,_fits
        add a,b
        dec a
        cp d
        call nc,cas_new_line
_fits:
        pop hl
        pop de
_letter:
        ld a,(hl)
        or a
        ret z
        call txt_output
        inc hl
        cp " "
        jr nz,_letter
        jr cas_print

; Report the ERROR_ code in A.
cas_report_read_error:
        ld hl,cas_text_read_error
        jr cas_report_error
cas_report_write_error:
        ld hl,cas_text_write_error
        ; falls through
cas_report_error:
        push af
        call cas_print_on_new_line
        pop af
        add a,"a"-1
        call txt_output
        jr cas_new_line

; Say that the block wanted has been passed.
cas_report_rewind:
        ld hl,cas_text_rewind
        call cas_print_on_new_line
        jr cas_new_line

; Print the text at HL, from the start of a line.
cas_print_on_new_line:
        call cas_end_line
        jr cas_print

; End the line of progress messages, if there is one.
cas_end_report:
        ld a,(cas_quiet)
        or a
        ret nz
        ; falls through
; Start a new line unless the cursor is at the start of one. Keeps DE and HL.
cas_end_line:
        push hl
        call txt_get_cursor
        dec h
        pop hl
        ret z
        ; falls through

; Start a new line. Keeps DE and HL.
cas_new_line:
        push hl
        ld hl,edit_new_line
        call txt_print
        pop hl
        ret
