; RENUM. Every line number in a statement is first turned into its line's address, which the new
; numbers do not change.
; Sources: the user manuals; tests/conformance/editor.

do_renum:
        call optional_line_number
        push de
        call accept_comma
        ld de,0
        call line_number_or_de
        push de
        call accept_comma
        call optional_line_number
        ld (range_last),de              ; the step
        call expect_end
        pop de
        call find_line
        pop de
        push hl
        push de
        call find_line                  ; no line before the first one may have the new number or more
        pop bc
        pop de
        call compare_hl_de
        jp c,improper_argument
        ex de,hl
        ld d,b
        ld e,c
        push de
        push hl
        xor a
        call number_lines
        ld ix,resolve_line
        call each_operand
        pop hl
        pop de
        ld a,1
        call number_lines
        ld ix,report_undefined
        call each_operand
        jp ready

; Number the lines from one on, by the step in range_last.
; Entry:    HL = the first line, DE = its new number, A = 0 only to check that the numbers fit
; Corrupts: HL too
number_lines:
        ld (loop_stepping),a
        or a
_line:
        push af
        ld c,(hl)
        inc hl
        ld b,(hl)
        ld a,b
        or c
        jr z,_done
        pop af
        jp c,improper_argument
        ld a,(loop_stepping)
        or a
        jr z,_next
        push hl
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        pop hl
_next:
        dec hl
        add hl,bc
        ex de,hl
        ld bc,(range_last)
        add hl,bc
        ex de,hl
        jr _line
_done:
        pop af
        ret

; For each_operand.
resolve_line:
        cp T_LINE_NUMBER
        ret nz
        push hl
        call find_line
        ex de,hl
        pop hl
        ret nc
        jp store_line_address

; For each_operand.
report_undefined:
        cp T_LINE_NUMBER
        ret nz
        push ix
        push hl
        ld hl,undefined_message
        call print_text
        call print_unsigned
        call go_to_scan_line
        call print_in_line
        call new_line
        pop hl
        pop ix
        ret

undefined_message:
        db "Undefined line ",0
