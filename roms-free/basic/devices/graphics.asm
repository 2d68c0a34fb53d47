; Graphics.
; Sources: the user manuals; tests/conformance/graphics.

WRITE_MODES             equ 4

do_draw:
        ld bc,GRA_LINE_ABSOLUTE
        jr draw_with
do_drawr:
        ld bc,GRA_LINE_RELATIVE
        jr draw_with
do_plot:
        ld bc,GRA_PLOT_ABSOLUTE
        jr draw_with
do_plotr:
        ld bc,GRA_PLOT_RELATIVE
        jr draw_with
do_move:
        ld bc,GRA_MOVE_ABSOLUTE
        jr move_with
do_mover:
        ld bc,GRA_MOVE_RELATIVE
        ; falls through
move_with:
    if !BASIC_1_1
        jr point_with
    endif
        ; falls through

; Read a point, then perhaps a pen and a write mode, and call the entry BC.
draw_with:
        call get_integer
        push de
        call comma_integer
        push de
        call accept_comma
        jr nz,call_with_point
    if BASIC_1_1
        cp ","
        jr z,_mode
    endif
        call get_nibble
        call GRA_SET_PEN
    if BASIC_1_1
_mode:
        call accept_comma
        jr nz,call_with_point
        ld a,WRITE_MODES
        call get_below
        push hl
        push bc
        call SCR_ACCESS
        pop bc
        pop hl
    endif
        jr call_with_point

; Read two integers, and call the entry BC with them in DE and HL.
; Exit:     A as the entry leaves it
point_with:
        call get_integer
        push de
        call comma_integer
        push de
        ; falls through

; The same with the integers on the machine stack.
call_with_point:
        ex (sp),hl
        pop de
        ex de,hl
        ex (sp),hl
        ex de,hl
        call JUMP_BC
        pop hl
        ret

fn_test:
        ld bc,GRA_TEST_ABSOLUTE
        jr test_with
fn_testr:
        ld bc,GRA_TEST_RELATIVE
        ; falls through
test_with:
        call point_with
        jp return_byte

fn_xpos:
        call GRA_ASK_CURSOR
        jp return_integer

fn_ypos:
        call GRA_ASK_CURSOR
        jp return_hl

do_origin:
        ld bc,GRA_SET_ORIGIN
        call point_with
        call accept_comma
        ret nz
        call get_integer
        push de
        call comma_integer
        push de
        call expect_comma
        ld bc,GRA_WIN_HEIGHT
        call point_with
        ld bc,GRA_WIN_WIDTH
        jr call_with_point

do_clg:
        call nc,graphics_paper
        ld bc,GRA_CLEAR_WINDOW
        jp call_entry

; Read a pen, and make it the graphics paper.
graphics_paper:
        call get_nibble
        jp GRA_SET_PAPER

    if BASIC_1_1

do_graphics:
        ld a,T_PAPER
        call accept
        jr z,graphics_paper
        ld a,T_PEN
        call expect
        ld bc,GRA_SET_PEN
        ld de,GRA_SET_BACK
        jp set_pen_and_back

do_mask:
        cp ","
        jr z,_first
        call get_byte
        call GRA_SET_LINE_MASK
_first:
        ld bc,GRA_SET_FIRST
        jp optional_switch

; All free memory serves as the firmware's buffer.
do_fill:
        call get_nibble
        push hl
        push af
        call collect_garbage
        call free_memory
        ex de,hl
        pop af
        call GRA_FILL
        pop hl
        ret

    endif
