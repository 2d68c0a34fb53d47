; FOR and WHILE. Each begins by finding, in the text, the one NEXT or WEND that belongs to it, and
; then goes there for its first test.
; Sources: the user manuals; tests/conformance/control.

; FOR: build the loop's frame, then go to its NEXT for the first test.
do_for:
        call read_name                  ; the variable, which must be a number
        call get_scalar
        ld (loop_variable),de
        ld a,c
        cp STRING
        jp z,type_mismatch
        push bc
        push hl
        call find_next                  ; its NEXT; an earlier run of this loop is dropped
        call check_next_variable
        call forget_loop
        pop hl
        pop bc
        call expect_equals              ; the first value waits until the limit and the step are known
        ld de,loop_start
        call get_value_into
        ld a,c                          ; the frame starts with the variable's address
        add a,a
        add a,FOR_FRAME
        ld b,a
        call reserve
        push hl
        ld hl,(loop_variable)
        call put_hl
        pop hl
        ld a,T_TO                       ; then the limit
        call expect
        call get_value_into
        push de
        ld a,1                          ; then the step, which is 1 by default
        call return_byte
        pop de
        ld a,T_STEP
        call accept
        call z,expression
        call store_number
        call expect_end
        call acc_sign                   ; then its sign, the place and the key
        ld (de),a
        inc de
        call put_place
        ld hl,(loop_item_end)
        call put_hl
        ld hl,(loop_key)
        call put_hl
        ld a,b
        ld (de),a
        call keep_frames
        push hl
        ld hl,loop_start                ; now the variable gets the first value
        ld de,(loop_variable)
        ld b,0
        ldir
        pop hl
        call go_to_scan_line            ; and NEXT tests it without stepping
        xor a
        jr next_in_list

; Find the end of the FOR loop that starts here, counting the loops inside it.
; Exit:     HL = loop_key = the item of the NEXT that matches: a name, or the statement's end
find_next:
        call start_scan
_for:
        inc b
_statement:
        ld a,E_NEXT_MISSING
        call scan_statement
        cp T_FOR
        jr z,_for
        cp T_NEXT
        jr nz,_statement
        call advance
_item:
        ld (loop_key),hl
        dec b
        ret z
        call skip_next_variable
        jr z,_item
        jr _statement

; Pass an item of NEXT.
; Exit:     zero set if another follows
; Corrupts: AF, DE
skip_next_variable:
        ld a,(hl)
        call is_name_token
        call c,read_name
        jp accept_comma

; If the NEXT at HL names a variable, it must be the loop's. The fault is that of the NEXT's line.
; Corrupts: HL too
check_next_variable:
        ld (loop_item_end),hl
        call current
        ret c
        ld de,(current_line)
        push de
        call go_to_scan_line
        call read_name
        ld (loop_item_end),hl
        call find_scalar
        jr nc,unexpected_next
        ld hl,(loop_variable)
        call compare_hl_de
        jr nz,unexpected_next
        pop hl
        ld (current_line),hl
        ret

; Raise Unexpected NEXT.
; Exit:     never returns
unexpected_next:
        ld a,E_UNEXPECTED_NEXT
        jp error

; A loop that is begun again replaces its earlier frame, the one with loop_key.
; Corrupts: HL too
forget_loop:
        ld de,(loop_key)
        call find_loop
        ret nc
        jp cut_stack

; Make the line that a search has reached the running one.
; Corrupts: DE
go_to_scan_line:
        ld de,(scan_line)
        ld (current_line),de
        ret

do_next:
        ld a,&FF
        ; falls through

; Step and test each loop that a NEXT names, until one goes round again.
; Entry:    A = 0 to test without stepping. That holds for the rest of the list too
next_in_list:
        ld (loop_stepping),a
_item:
        push hl
        ex de,hl
        call find_loop
        jr nc,unexpected_next
        push af
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        cp FOR_FRAME+2*INTEGER
        ld a,(loop_stepping)
        jr z,_integer
        call step_real
        jr _test
_integer:
        call step_integer
_test:
        cp (hl)                         ; over when the variable is past the limit by the step's sign
        jr z,_finished
        pop af
        pop de
        inc hl
        jp take_place
_finished:
        pop af
        call drop_frame
        pop hl
        call skip_next_variable
        jr z,_item
        ret

; Programs time themselves with empty loops, so a step takes as long as on the genuine machine.
; These are in units of 4 microseconds.
INTEGER_STEP_DELAY      equ 5
REAL_STEP_DELAY         equ 20

; Step a loop's variable, and compare it with the limit.
; Entry:    DE = the variable, HL = the limit, A = 0 not to step
; Exit:     A = 1, 0 or -1, HL = the step's sign
step_integer:
        ld b,INTEGER_STEP_DELAY
_delay:
        djnz _delay
        push hl
        inc hl
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        ex de,hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        or a
        jr z,_compare
        ex de,hl
        adc hl,bc
        jp pe,overflow
        ex de,hl
        ld (hl),d
        dec hl
        ld (hl),e
_compare:
        pop hl
        push hl
        call word_at_hl
        ex de,hl
        call compare_integers
        pop hl
        ld bc,2*INTEGER
        add hl,bc
        ret

; The same for a real. The variable may lie under the firmware, so the work is done on a copy.
step_real:
        ld b,REAL_STEP_DELAY
_delay:
        djnz _delay
        push hl
        push af
        push de
        ex de,hl
        call load_real
        pop bc
        pop af
        pop hl
        push hl
        or a
        jr z,_compare
        push bc
        ld de,REAL
        add hl,de
        ld de,acc
        ex de,hl
        call REAL_ADD
        call nc,real_fault
        pop de
        ld bc,REAL
        ldir
_compare:
        pop de
        ld hl,acc
        call REAL_COMPARE
        ld hl,2*REAL
        add hl,de
        ret

do_while:
        push hl
        call start_scan
_while:
        inc b
_statement:
        ld a,E_WEND_MISSING
        call scan_statement
        cp T_WHILE
        jr z,_while
        cp T_WEND
        jr nz,_statement
        djnz _statement
        call advance
        ld (loop_key),hl
        call forget_loop
        pop hl
        ld a,WHILE_FRAME
        call reserve
        push de
        call put_line
        push hl
        ld hl,(loop_key)
        call put_hl
        ex (sp),hl
        call put_hl
        pop hl
        ld a,WHILE_FRAME
        ld (de),a
    if BASIC_1_1
        call keep_frames                ; even if the condition has an error
    endif
        call go_to_scan_line
        ex (sp),hl
        jr test_while

do_wend:
        ret nc
        push hl
        ex de,hl
        call find_loop
        ld a,E_UNEXPECTED_WEND
        jp nc,error
        ; falls through

; Work out a WHILE's condition, and go into its loop or past its WEND.
; Entry:    HL = the loop's frame; on the machine stack, the text after WEND
test_while:
        ld bc,(current_line)
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld (current_line),de
        inc hl
        inc hl
        inc hl
        call word_at_hl
        call get_condition
        pop de
        jp nz,keep_frames
        ld (current_line),bc
        ld a,WHILE_FRAME
        call drop_frame
        ex de,hl
        ret
