; Graphics VDU: the origin and the cursor, and from user coordinates to pixels in the window.
; Sources: the firmware guide; tests/conformance/graphics.

; GRA SET ORIGIN: and move to it.
; Entry:    DE = x, HL = y, standard
; Exit:     DE and HL = 0
; Corrupts: nothing
gra_set_origin:
        ld (gra_origin_x),de
        ld (gra_origin_y),hl
        ; falls through

; Move to the origin. Otherwise as GRA SET ORIGIN.
gra_home:
        ld hl,0
        ld d,h
        ld e,l
        jr gra_move_absolute

; GRA MOVE RELATIVE.
; Entry:    DE and HL = the distances in x and y
; Corrupts: F, DE, HL
gra_move_relative:
        call gra_from_cursor
        ; falls through

; GRA MOVE ABSOLUTE.
; Entry:    DE = x, HL = y, user
; Corrupts: nothing
gra_move_absolute:
        ld (gra_cursor_x),de
        ld (gra_cursor_y),hl
        ret

; From relative to absolute coordinates.
; Entry:    DE = x, HL = y
; Exit:     DE, HL
; Corrupts: F
gra_from_cursor:
        push bc
        ld bc,(gra_cursor_y)
        add hl,bc
        ex de,hl
        ld bc,(gra_cursor_x)
        add hl,bc
        ex de,hl
        pop bc
        ret

; GRA ASK CURSOR.
; Exit:     DE = x, HL = y, user
; Corrupts: nothing
gra_ask_cursor:
        ld de,(gra_cursor_x)
        ld hl,(gra_cursor_y)
        ret

; GRA GET ORIGIN.
; Exit:     DE = x, HL = y, standard
; Corrupts: nothing
gra_get_origin:
        ld de,(gra_origin_x)
        ld hl,(gra_origin_y)
        ret

; Move the cursor, and give its pixel.
; Entry:    DE = x, HL = y, user
; Exit:     DE = x, HL = y, base
; Corrupts: AF
gra_move_to_pixel:
        call gra_move_absolute
        ; falls through

; GRA FROM USER. A point is rounded towards the origin.
; Entry:    DE = x, HL = y, user
; Exit:     DE = x, HL = y, base
; Corrupts: AF
gra_from_user:
        push bc
        bit 7,h
        jr z,_y
        inc hl
_y:
        sra h
        rr l
        ld bc,(gra_origin_y)
        sra b
        rr c
        add hl,bc
        ex de,hl
        bit 7,h
        jr z,_x
        call scr_char_width             ; a pixel's width, less one
        ld c,b
        ld b,0
        dec c
        add hl,bc
_x:
        call gra_x_to_pixels
        ld b,h
        ld c,l
        ld hl,(gra_origin_x)
        call gra_x_to_pixels
        add hl,bc
        ex de,hl
        pop bc
        ret

; Is a pixel in the window?
; Entry:    DE = x, HL = y, base
; Exit:     carry set if so
; Corrupts: AF
gra_inside:
        call gra_y_inside
        ret nc
        ; falls through

; Is a column in the window?
; Entry:    DE = x, base
; Exit:     carry set if so
; Corrupts: AF
gra_x_inside:
        push hl
        ld hl,(gra_right)
        or a
        sbc hl,de
        ccf
        jr nc,_done
        ld hl,(gra_left)
        sbc hl,de
_done:
        pop hl
        ret

; Is a line in the window?
; Entry:    HL = y, base
; Exit:     carry set if so
; Corrupts: AF
gra_y_inside:
        ld a,h
        or a
        ret nz
        ld a,(gra_top)
        cp l
        ccf
        ret nc
        ld a,(gra_bottom)
        sbc a,l
        ret
