; Screen pack: the mode, and where the screen is.
; Sources: the firmware guide; tests/firmware/video.rs.

DEFAULT_BASE            equ &C0
DEFAULT_MODE            equ 1

; SCR INITIALISE: set up the screen pack from nothing, without the text and graphics VDUs.
; Corrupts: AF, BC, DE, HL
scr_initialise:
        call scr_reset
        ld a,DEFAULT_BASE
        ld (scr_base),a
        ld a,DEFAULT_MODE
        ; falls through

; Change the mode and clear the screen, without the text and graphics VDUs.
; Entry:    A = mode
; Corrupts: AF, BC, DE, HL
scr_change_mode:
        push af
        call scr_hide
        call IND_SCR_MODE_CLEAR
        pop af
        ld (scr_mode),a
    if !FIRMWARE_1_1
        push af
        call scr_pixel_layout
        ld hl,scr_pixel_masks
        inc b
_mask:
        ld (hl),c
        inc hl
        rrc c
        djnz _mask
        pop af
    endif
        call mc_set_mode
        jp scr_show

; SCR RESET: restore the indirections, the write mode, the inks and their flashing.
; Corrupts: AF, BC, DE, HL
scr_reset:
        call set_indirections
        db 3,low IND_SCR_READ
        dw scr_read,scr_write,scr_clear
        xor a
        call scr_access
        jp scr_reset_inks

; SCR SET MODE. Windows, cursors and the origin are reset; pens and papers keep their numbers.
; Entry:    A = mode; 3 is ignored
; Corrupts: AF, BC, DE, HL
scr_set_mode:
        and GA_MODE_MASK
        cp MODE_COUNT
        ret z
        ld hl,(txt_stream)              ; to come back to
        push hl
        push af
        ld hl,scr_ink_decode
        call scr_convert_pens
        pop af
        call scr_change_mode
        ld hl,scr_ink_encode
        call scr_convert_pens
        call gra_whole_screen
        call txt_reset_streams
        pop hl
        ld a,l
        jp txt_str_select

; Put every text and graphics pen and paper through a routine.
; Entry:    HL = the routine, which turns A into A and keeps BC, DE and HL
; Exit:     stream 0 is selected
; Corrupts: AF, BC, DE
scr_convert_pens:
        ld de,gra_pen
        call _pair
        ld b,TEXT_STREAMS
_stream:
        push hl
        ld a,b
        dec a
        call txt_load_stream
        pop hl
        ld de,txt_pen
        call _pair
        djnz _stream
        ret
_pair:
        call _one
        inc de
_one:
        ld a,(de)
        call jump_hl
        ld (de),a
        ret

; SCR CLEAR: fill the screen's memory with pen 0, and set the offset to 0.
; Corrupts: AF, BC, DE, HL
scr_clear:
        call scr_hide
        ld hl,0
        call scr_set_offset
        ld a,(scr_base)
        ld h,a
        ld l,0
        ld d,h
        ld e,1
        ld bc,SCREEN_SIZE-1
        ld (hl),l
        ldir
        jp scr_show

; SCR GET MODE.
; Exit:     A = mode; carry set in mode 0, zero set in mode 1
; Corrupts: F
scr_get_mode:
        ld a,(scr_mode)
        cp 1
        ret

; SCR SET OFFSET.
; Entry:    HL = offset
; Corrupts: AF, HL
scr_set_offset:
        ld a,(scr_base)
        jr scr_move

; SCR SET BASE.
; Entry:    A = high byte of the base
; Corrupts: AF, HL
scr_set_base:
        ld hl,(scr_offset)
        ; falls through
scr_move:
        call scr_set_position
        jp mc_screen_offset

; SCR SET POSITION: draw elsewhere, without telling the hardware.
; Entry:    A = high byte of the base, HL = offset
; Exit:     A and HL, made legal
; Corrupts: F
scr_set_position:
        and BASE_MASK
        ld (scr_base),a
        ld a,h
        and BLOCK_MASK
        ld h,a
    if FIRMWARE_1_1
        res 0,l
    endif
        ld (scr_offset),hl
        ; falls through

; SCR GET LOCATION.
; Exit:     A = high byte of the base, HL = offset
; Corrupts: nothing
scr_get_location:
        ld a,(scr_base)
        ld hl,(scr_offset)
        ret

; SCR CHAR LIMITS.
; Exit:     B = last column, C = last row
; Corrupts: AF
scr_char_limits:
        call scr_get_mode
        ld bc,19 << 8 | SCREEN_ROWS-1
        ret c
        ld b,39
        ret z
        ld b,79
        ret

; How the mode packs pixels. Rotating a pixel's mask right gives the next pixel's, with carry set on
; passing to the next byte.
; Exit:     B = pixels in a byte, less one; C = mask of the leftmost
; Corrupts: AF
scr_pixel_layout:
        ld a,(scr_mode)
        cp 1
        ld bc,1 << 8 | %10101010
        ret c
        ld bc,3 << 8 | %10001000
        ret z
        ld bc,7 << 8 | %10000000
        ret

; A character's width.
; Exit:     B = bytes
; Corrupts: AF
scr_char_width:
        ld a,(scr_mode)
        cp 1
        ld b,4
        ret c
        ld b,2
        ret z
        dec b
        ret
