; The program's lines: finding, storing and deleting them. The variables move with the program's end.
; Sources: the user manuals; tests/conformance/editor.

LINE_OVERHEAD           equ 5           ; length, number and the closing 0

; Look for a line by its number, from the program's start.
; Entry:    DE = a line number
; Exit:     HL = the first line with that number or more, or the program's end; carry set and BC = its
;           length if the number is that one
; Corrupts: AF, BC
find_line:
        ld hl,(program_base)
        inc hl
        jr find_line_from

; The same, from the line after the one at HL, whose length is BC.
pass_line:
        add hl,bc
        ; falls through

; The same, from the line at HL on.
find_line_from:
        ld c,(hl)
        inc hl
        ld b,(hl)
        dec hl
        ld a,b
        or c
        ret z
        push hl
        inc hl
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        sbc hl,de
        pop hl
        jr c,pass_line
        ret nz
        scf
        ret

; The same for a line that must exist.
need_line:
        call find_line
        ret c
        jp no_such_line

; The same, but a later line than the running one is sought from that one on. Programs that hide
; lines from LIST, inside a line's length, rely on this.
need_line_ahead:
        ld hl,(current_line)
        ld a,h
        or a
        jr z,need_line
        ld a,(hl)
        sub e
        inc hl
        ld a,(hl)
        sbc a,d
        jr nc,need_line
        dec hl
        dec hl
        dec hl
        call find_line_from
        ret c
        jp no_such_line

; Make ready for lines to move: nothing may point into the program any more.
; Corrupts: AF, BC, IX
begin_edit:
        push de
        call forget_addresses
        ld a,(function_chain+1)         ; names that have found a function must look again
        ld b,a
        ld a,(function_chain)
        or b
        call nz,forget_offsets
        call forget_places
        call copy_program_strings
        pop de
        ret

; Store the tokens in the token area as a line, in place of any with its number.
; Entry:    DE = the number, BC = how many tokens, without the closing 0
; Corrupts: HL too
store_line:
        push de
        push bc
        call find_line
        call c,remove_line
        ex (sp),hl
        ld bc,LINE_OVERHEAD
        add hl,bc
        ld b,h
        ld c,l
        pop de
        ld a,PROGRAM_MOVES
        call open_gap
        ld h,b
        ld l,c
        call put_hl
        pop hl
        call put_hl
        dec bc
        dec bc
        dec bc
        dec bc
        ld hl,(token_area)
        ldir
        ret

; Take one or more lines out of the program.
; Entry:    HL = lines of the program, BC = their length
; Corrupts: AF, BC, DE
remove_line:
        ld a,PROGRAM_MOVES
        jp close_gap

; Read a range of line numbers, in which either end may be missing, into range_first and range_last.
get_range:
        ld de,0
        ld (range_first),de
        call is_line_token
        jr nz,_last
        call get_line_number
        ld (range_first),de
        cp T_MINUS
        jr nz,_done
_last:
        ld de,&FFFF
        ld a,T_MINUS
        call accept
        jr nz,_done
        call is_line_token
        call z,get_line_number
_done:
        ld (range_last),de
    if BASIC_1_1
        push hl
        ld hl,(range_first)
        ex de,hl
        call compare_hl_de
        pop hl
        jp c,improper_argument
    endif
        ret

; Does a line number come next?
; Exit:     zero set if a line number is at HL, in either form
; Corrupts: AF
is_line_token:
        ld a,(hl)
        cp T_LINE_NUMBER
        ret z
        cp T_LINE_ADDRESS
        ret

; Find the lines from range_first to range_last.
; Exit:     HL = the first line of the range, BC = the length of them all; carry set if it runs backwards
find_range:
        ld de,(range_last)
        call find_line
        jr nc,_end
        add hl,bc
_end:
        push hl
        ld de,(range_first)
        call find_line
        ex (sp),hl
        pop de
        or a
        sbc hl,de
        ld b,h
        ld c,l
        ex de,hl
        ret

do_delete:
        call get_range
        call expect_end
        call begin_edit
        call delete_range
        jp ready

; Delete the lines of the range. Call begin_edit first.
; Corrupts: HL too
delete_range:
        call find_range
    if !BASIC_1_1
        jp c,improper_argument
        ld a,b
        or c
        jp z,improper_argument
    endif
        jr remove_line
