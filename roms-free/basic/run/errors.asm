; Raising, trapping and reporting errors.
; Sources: the user manuals; tests/conformance/errors.

DISC_ERROR_REPORTED     equ 7           ; a bit of DERR: the disc ROM has told the user

; Each of these raises its error, by skipping the others' numbers.
syntax_error:
        ld a,E_SYNTAX
        skip_two
improper_argument:
        ld a,E_IMPROPER_ARGUMENT
        skip_two
overflow:
        ld a,E_OVERFLOW
        skip_two
memory_full:
        ld a,E_MEMORY_FULL
        skip_two
no_such_line:
        ld a,E_NO_SUCH_LINE
        skip_two
subscript_error:
        ld a,E_SUBSCRIPT
        skip_two
line_too_long:
        ld a,E_LINE_TOO_LONG
        skip_two
file_type_error:
        ld a,E_FILE_TYPE
        skip_two
type_mismatch:
        ld a,E_TYPE_MISMATCH
        ; falls through

; Raise an error: go to the program's handler, or else stop.
; Entry:    A = the error's number
; Exit:     never returns
error:
    if !BASIC_1_1
        ld e,a
        call error_hook
        ld a,e
    else
        ld c,0
        ; falls through

; The same with C = the file system's code, for an error that came from there.
error_from_file:
    endif
        ld (error_number),a
        ld hl,(current_line)
        ld (error_line),hl
        ld hl,(statement)
        ld (error_statement),hl
        ld sp,STACK_TOP
        call forget_expression
        call default_stream
        call is_direct
        jr z,report_error
        ld hl,in_error_handler
        ld a,(hl)
        or a
        jr nz,report_error
        ld de,(error_handler)
        or d
        jr z,report_error
        ld (hl),&FF
        ex de,hl
        dec hl
        jp next_statement

; Stop the program with the message of error_number.
; Entry:    C as for error_from_file
; Exit:     never returns
report_error:
        ld hl,(error_statement)
        call keep_for_cont
        xor a
        ld (auto_on),a
    if BASIC_1_1
        bit DISC_ERROR_REPORTED,c
        jp nz,ready
    endif
        call reset_console
        ld a,(error_number)
        call print_error
        ; falls through

; End a report with the running line's number, if any.
; Exit:     never returns
report_line:
        call print_in_line
        jp ready

; Print " in" and the running line's number, unless this is a direct command.
print_in_line:
        call is_direct
        ret z
        push hl
        ld hl,in_message
        call print_text
        pop hl
        call current_line_number
        jp print_unsigned

in_message:
        db " in ",0

; Act on a failure of the maths pack. Unless errors are trapped, an overflow or a division by zero is
; only reported, and the largest number stands in for the result.
; Entry:    zero set for a division by zero, else sign clear for an improper argument
; Corrupts: AF
real_fault:
        ld a,E_DIVISION_BY_ZERO
        jr z,soft_error
        jp p,improper_argument
        ; falls through

; The same for an overflow; or, at soft_error, for error A.
soft_overflow:
        ld a,E_OVERFLOW
        ; falls through
soft_error:
        push hl
        ld hl,(error_handler)
        inc h
        dec h
        jr nz,error
        pop hl
        ; falls through

; Print the message of error A on the screen, and a new line.
; Corrupts: AF
warn:
        push hl
        push de
        push bc
        ld b,a
        call default_stream
        push af
        ld a,b
        call print_error
        call new_line
        pop af
        call select_stream
        pop bc
        pop de
        pop hl
        ret

do_error:
        call get_count
        call expect_end
        ld a,e
        jp error

do_on_error:
        call advance
        ld a,T_GOTO
        call expect
        call get_target
        inc de
        ld (error_handler),de
        ret

; Inside a handler, this lets the error stop the program after all.
do_on_error_goto_0:
        ld de,0
        ld (error_handler),de
        ld a,(in_error_handler)
        or a
        ret z
        ld hl,(error_line)
        ld (current_line),hl
        ld c,e
        jp report_error

do_resume:
        jr c,_again
        cp T_NEXT
        jr z,_next
        call get_target
        ret nc
        call leave_error_handler
        ex de,hl
        ret
_next:
        call advance
        ret nc
        call leave_error_handler
        inc hl
        call skip_statement
        jr _go
_again:
        call leave_error_handler
_go:
        ld de,(error_line)
        jp continue_at

; End the handling of an error, for RESUME, and clear ERR.
; Exit:     HL = the byte before the statement that failed
; Corrupts: AF
leave_error_handler:
        ld hl,in_error_handler
        ld a,(hl)
        or a
        ld a,E_UNEXPECTED_RESUME
        jp z,error
        xor a
        ld (hl),a
        ld (error_number),a
        ld hl,(error_statement)
        ret

fn_err:
        ld a,(error_number)
        jp return_byte

    if BASIC_1_1
fn_derr:
        ld a,(disc_error)
        jp return_byte
    endif

fn_erl:
        ld de,(error_line)
        call line_number_at
        jp return_unsigned
