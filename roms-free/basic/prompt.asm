; The prompt: taking a line from the user, and storing or obeying it. AUTO and EDIT.
; Sources: the user manuals; tests/conformance/editor.

DEFAULT_LINE_STEP       equ 10

; Stop whatever runs, and prompt. After a syntax error, offer its line in place of the prompt.
; Exit:     never returns
ready:
        ld sp,STACK_TOP
    if !BASIC_1_1
        xor a                           ; a well-known patch stores this in `protected`
        call ready_hook
    endif
    if BASIC_1_1
        ld a,&FF
        ld (break_allowed),a
    endif
        call KM_DISARM_BREAK
        call forget_expression
        call reset_console
        call leave_program
        ld a,(protected)
        or a
        call nz,new_program
        ld hl,error_number
        ld a,(hl)
        sub E_SYNTAX
        jr nz,_prompt
        ld (hl),a
        ld de,(error_line)
        or d
        jr z,_prompt
        ld (current_line),de            ; a line that its number does not lead to is reported
        call word_at_de
        call need_line
        call leave_program
        jr edit_program_line
_prompt:
        ld a,(auto_on)
        or a
        jr nz,next_command
        ld hl,ready_message
        call print_text
        ; falls through

; Read a line and act on it.
; Exit:     never returns
next_command:
        ld a,(auto_on)
        or a
        jr nz,auto_command
        ld (line_buffer),a
        ; falls through

; The same, going on with the text in line_buffer.
; Exit:     never returns
edit_command:
        call edit_buffer
        jr nc,next_command
        ; falls through

; Store the typed line if it has a number, or else obey it.
; Exit:     never returns
take_command:
        call new_line
        ld hl,line_buffer
        call skip_blanks
        or a
        jr z,next_command
        call typed_line_number
        jr nc,_direct
        call begin_edit
        call enter_line
        jr next_command
_direct:
        call tokenize
        call arm_break
        ld hl,(token_area)
        dec hl
        jp run_statement

ready_message:
        db "Ready",CR,LF,0

do_edit:
        call get_line_number
        call expect_end
        call need_line
        push hl
        call KM_DISARM_BREAK
        pop hl
        call leave_program
        ; falls through

; Offer a line of the program for editing.
; Entry:    HL = a line of the program
; Exit:     never returns
edit_program_line:
        ld sp,STACK_TOP
        call list_to_buffer
        call edit_buffer
        jr c,take_command
        ; falls through

; After ESC in a line that was offered.
leave_auto:
    if BASIC_1_1
        call new_line
    endif
        xor a
        ld (auto_on),a
        jp ready

; Offer the next line of AUTO.
; Exit:     never returns
auto_command:
        ld de,(auto_line)
        push de
        ld hl,(auto_step)
        add hl,de
        ld (auto_line),hl
        sbc a,a                         ; past 65535, this line is the last
        cpl
        ld (auto_on),a
        call find_line
        pop de
    if BASIC_1_1
        jr c,edit_program_line
        call start_listed_line
        call edit_buffer
        jr nc,leave_auto
        jr take_command
    else
        push de
        ld a," "
        jr nc,_mark
        ld a,"*"
_mark:
        push af
        call print_unsigned
        pop af
        call print_char
        call edit_empty_line
        pop de
        jr nc,leave_auto
        call new_line
        call begin_edit
        ld hl,line_buffer
        call enter_line
        jp next_command
    endif

do_auto:
        call optional_line_number
        ld (auto_line),de
        call accept_comma
        call optional_line_number
        ld (auto_step),de
        call expect_end
        ld a,&FF
        ld (auto_on),a
        jp ready

; Read a line number that may be left out.
; Exit:     DE = the line number that follows, or 10
optional_line_number:
        ld de,DEFAULT_LINE_STEP
        ; falls through

; The same, with DE as the default.
; Exit:     DE = the line number that follows, or as it was
line_number_or_de:
        call current
        ret c
        cp ","
        ret z
        jp get_line_number

; Let the user type a line, or change the one in the buffer.
; Exit:     HL = line_buffer; carry clear for ESC
edit_empty_line:
        xor a
        ld (line_buffer),a
        ; falls through
edit_buffer:
        ld hl,line_buffer
        jp EDIT_LINE

; Read the number that starts a typed line, and one blank after it.
; Entry:    HL = its first character
; Exit:     carry set, DE = the number and HL = the rest; or carry clear and HL kept
typed_line_number:
        push hl
        call parse_line_number
        jr nc,_none
        pop bc
        ld a,(hl)
        cp " "
        scf
        ret nz
        inc hl
        ret
_none:
        pop hl
        ret

; Store a line, or delete it if it has no text. Call begin_edit first.
; Entry:    DE = its number, HL = its text
; Corrupts: HL too
enter_line:
        push de
        call tokenize
        pop de
        ld hl,(token_area)
        call current
        or a
        jp nz,store_line
        call find_line
        jp c,remove_line
        ld a,(auto_on)
        or a
        ret nz
        jp no_such_line
