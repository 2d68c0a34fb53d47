; Screen pack: from positions to addresses, and from one byte to its neighbours.
; Addresses wrap within their 2 KB block, because the offset can put a row across the block's end.
; Sources: the firmware guide; tests/firmware/video.rs.

; SCR CHAR POSITION.
; Entry:    H = column, L = row
; Exit:     HL = address of its top left byte, B = its width in bytes
; Corrupts: AF
scr_char_position:
        push de
        call scr_char_width
        ld d,b
        xor a
_column:
        add a,h
        dec d
        jr nz,_column
        ld e,a
        ld h,d
        add hl,hl
        add hl,hl
        add hl,hl
        call scr_row_address
        pop de
        ret

; The address of a byte in a row's top line.
; Entry:    HL = 8 times the row, DE = bytes from its left
; Exit:     HL = address
; Corrupts: AF, DE
scr_row_address:
        push de
        ld d,h
        ld e,l
        add hl,hl
        add hl,hl
        add hl,de
        add hl,hl
        pop de
        add hl,de
        ld de,(scr_offset)
        add hl,de
        ld a,(scr_base)
        xor h
        and ~BLOCK_MASK
        xor h
        ld h,a
        ret

; SCR DOT POSITION.
; Entry:    DE = x and HL = y, in pixels from the bottom left
; Exit:     HL = address, C = the pixel's mask, B = pixels in a byte less one
; Corrupts: AF, DE
scr_dot_position:
        call scr_pixel_layout
        ld a,e
        and b
        jr z,_masked
_next_pixel:
        rrc c
        dec a
        jr nz,_next_pixel
_masked:
        ld a,b
_halve:
        sra d
        rr e
        srl a
        jr nz,_halve
        ld a,SCREEN_LINES-1
        sub l
        push af
        and ~7
        ld l,a
        ld h,0
        call scr_row_address
        pop af
        add a,a
        add a,a
        add a,a
        and LINE_MASK
        or h
        ld h,a
        ret

; SCR NEXT BYTE.
; Entry:    HL = address
; Exit:     HL = the address to its right
; Corrupts: AF
scr_next_byte:
        inc l
        ret nz
        ; falls through

; Finish a step right whose low byte has just wrapped to 0.
; Entry:    HL
; Exit:     HL
; Corrupts: AF
scr_carry_right:
        ld a,h
        inc a
        ; falls through

; Take A for the high byte of HL, but stay in HL's block.
scr_within_block:
        xor h
        and BLOCK_MASK
        xor h
        ld h,a
        ret

; SCR PREV BYTE.
; Entry:    HL = address
; Exit:     HL = the address to its left
; Corrupts: AF
scr_prev_byte:
        ld a,l
        dec l
        or a
        ret nz
        ld a,h
        dec a
        jr scr_within_block

; SCR NEXT LINE.
; Entry:    HL = address
; Exit:     HL = the address below it
; Corrupts: AF
scr_next_line:
        ld a,h
        add a,LINE_STEP
        ld h,a
        and LINE_MASK
        ret nz
        ld a,h
        sub 8*LINE_STEP
        ld h,a
        ; falls through

; The same line of the row below.
; Entry:    HL = address
; Exit:     HL
; Corrupts: AF
scr_next_row:
        ld a,l
        add a,ROW_BYTES
        ld l,a
        ret nc
        jr scr_carry_right

; SCR PREV LINE.
; Entry:    HL = address
; Exit:     HL = the address above it
; Corrupts: AF
scr_prev_line:
        ld a,h
        and LINE_MASK
        ld a,h
        jr z,_row_above
        sub LINE_STEP
        ld h,a
        ret
_row_above:
        or LINE_MASK
        ld h,a
        ; falls through

; The same line of the row above.
; Entry:    HL = address
; Exit:     HL
; Corrupts: AF
scr_prev_row:
        ld a,l
        sub ROW_BYTES
        ld l,a
        ret nc
        ld a,h
        dec a
        jr scr_within_block
