; The line editor: waiting for a key, and the copy cursor. Registers are as in line.asm.
; Sources: the user manuals; tests/conformance/editor.

; Show the cursors until a key comes, and return it in A.
edit_wait_key:
        push bc
        push hl
        call txt_force_cursor
        call edit_follow_rolls
        call edit_invert_copy_cursor
        call txt_cur_on
        call km_wait_char
        call txt_cur_off
        push af
        call edit_invert_copy_cursor
        pop af
        pop hl
        pop bc
        ret

; Move the copy cursor with the text that it is on, and drop it if that has left the window.
; Corrupts B and HL.
edit_follow_rolls:
        ld hl,edit_roll_count
        ld a,(txt_roll_count)
        ld b,(hl)
        ld (hl),a
        sub b
        ld hl,(edit_copy_cursor)
        inc h
        dec h
        ret z
        add a,l
        ld l,a
        call txt_validate
        jr c,_keep
        ld h,0
_keep:
        ld (edit_copy_cursor),hl
        ret

; Show or hide the copy cursor, if there is one and it is apart from the cursor. Corrupts BC and HL.
edit_invert_copy_cursor:
        ld hl,(edit_copy_cursor)
        ld a,h
        or a
        ret z
        call edit_compare_cursors
        ret z
        ld bc,(txt_pen)
        jp scr_char_invert

; Zero set if the logical place in HL is the cursor's. HL becomes physical.
edit_compare_cursors:
        call txt_to_physical
        ld de,(txt_cursor)
        jp gra_compare

; Before a character is inserted: a copy cursor that is at the cursor goes on with it. Keeps DE.
edit_push_copy_cursor:
        push de
        push hl
        ld hl,(edit_copy_cursor)
        call edit_compare_cursors
        ld hl,edit_copy_column
        jr nz,_done
        inc (hl)
_done:
        pop hl
        pop de
        ret

; HL = the copy cursor, which starts at the cursor.
edit_get_copy_cursor:
        ld hl,(edit_copy_cursor)
        ld a,h
        or a
        ret nz
        jp txt_get_cursor

; SHIFT with the cursor keys. The copy cursor wraps from row to row, but never rolls the window.
edit_copy_up:
        ld de,STEP_UP
        jr edit_move_copy_cursor
edit_copy_down:
        ld de,STEP_DOWN
        jr edit_move_copy_cursor
edit_copy_left:
        ld de,STEP_LEFT
        jr edit_move_copy_cursor
edit_copy_right:
        ld de,STEP_RIGHT
        ; falls through
edit_move_copy_cursor:
        push bc
        push hl
        call edit_get_copy_cursor
        ld a,h
        add a,d
        ld h,a
        ld a,l
        add a,e
        ld l,a
        call txt_validate
        jr nc,_done
        ld (edit_copy_cursor),hl
_done:
        pop hl
        pop bc
        ret

; COPY: type the character under the copy cursor, and move that on.
edit_copy:
        ld a,(edit_copy_column)
        or a
        jr nz,_read
        or c
        jp nz,edit_refuse
_read:
        push bc
        push hl
        call edit_get_copy_cursor
        push hl
        call txt_to_physical
        call IND_TXT_UNWRITE
        pop hl
        jr nc,_unknown
        push af
        inc h
        ld (edit_copy_cursor),hl
        pop af
        pop hl
        pop bc
        jp edit_type
_unknown:
        pop hl
        pop bc
        jp edit_refuse
